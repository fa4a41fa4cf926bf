/** An agent CLI, and the hooks that it should be given. */
export interface AgentCli {
  id: 'claude' | 'codex' | 'gemini';
  name: string;
  /** The project's settings, from the root. The first is the one that is written. */
  files: [string, ...string[]];
  /** Ten seconds, in the CLI's own unit. */
  timeout: number;
  /** Each event, with its matcher if it needs one. */
  events: Record<string, string | null>;
  note?: string;
}

export const AGENT_CLIS: AgentCli[] = [
  {
    id: 'claude',
    name: 'Claude Code',
    files: ['.claude/settings.json', '.claude/settings.local.json'],
    timeout: 10,
    events: {
      Stop: null,
      SubagentStop: null,
      StopFailure: null,
      SessionEnd: null,
      TaskCompleted: null,
      UserPromptSubmit: null,
      PreToolUse: 'AskUserQuestion|ExitPlanMode',
      PostToolUse: null,
      Notification: 'permission_prompt|elicitation_dialog',
    },
  },
  {
    id: 'codex',
    name: 'Codex',
    files: ['.codex/hooks.json'],
    timeout: 10,
    events: { Stop: null, SubagentStop: null, UserPromptSubmit: null, PostToolUse: null },
    note: 'Codex runs a new or changed hook only once you have trusted it.',
  },
  {
    id: 'gemini',
    name: 'Gemini CLI',
    files: ['.gemini/settings.json'],
    timeout: 10_000,
    events: { AfterAgent: null, BeforeAgent: null, AfterTool: null, Notification: null, SessionEnd: null },
  },
];

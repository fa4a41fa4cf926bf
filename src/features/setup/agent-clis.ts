import { SECOND } from '../../util/time.js';

/** An agent CLI, and the hooks that it should be given. */
export interface AgentCli {
  id: 'claude' | 'codex' | 'gemini';
  name: string;
  /** The project's settings, from the root. The first is the one that is written. */
  files: [string, ...string[]];
  /** Files and folders in a root which show that the project uses it. */
  signs: string[];
  /** What its time-outs are stated in. */
  unit: 'seconds' | 'milliseconds';
  defaultTimeout: number;
  /** Each event, with its matcher if it needs one. */
  events: Record<string, string | null>;
  /** Those of its events on which a hook can refuse a stop. */
  stops: string[];
  /** What its user must do before a project's hooks run. */
  note?: string;
}

export const AGENT_CLIS: AgentCli[] = [
  {
    id: 'claude',
    name: 'Claude Code',
    files: ['.claude/settings.json', '.claude/settings.local.json'],
    signs: ['.claude', 'CLAUDE.md'],
    unit: 'seconds',
    defaultTimeout: 600,
    stops: ['Stop', 'SubagentStop'],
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
    signs: ['.codex', 'AGENTS.md'],
    unit: 'seconds',
    defaultTimeout: 600,
    stops: ['Stop', 'SubagentStop'],
    events: { Stop: null, SubagentStop: null, UserPromptSubmit: null, PostToolUse: null, PermissionRequest: null },
    note: 'Codex runs a new or changed hook only in a trusted project, and once you have trusted the hook in /hooks.',
  },
  {
    id: 'gemini',
    name: 'Gemini CLI',
    files: ['.gemini/settings.json'],
    signs: ['.gemini', 'GEMINI.md'],
    unit: 'milliseconds',
    defaultTimeout: 60_000,
    stops: ['AfterAgent'],
    events: { AfterAgent: null, BeforeAgent: null, AfterTool: null, Notification: null, SessionEnd: null },
    note: "Gemini CLI runs a project's hooks only in a trusted folder: start it here once, and trust this one.",
  },
];

export const HOOK_TIMEOUT = 10 * SECOND;

/** A time as the CLI's settings state it. */
export const timeoutFor = ({ unit }: AgentCli, ms: number): number => Math.ceil(unit === 'seconds' ? ms / SECOND : ms);

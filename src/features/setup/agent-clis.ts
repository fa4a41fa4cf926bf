import { basename } from 'node:path';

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

/** The words of a simple shell command, without their quotes. Nothing is expanded. */
export const splitWords = (command: string): string[] =>
  Array.from(command.matchAll(/(?:[^\s'"\\]|\\.|'[^']*'|"[^"]*")+/g), ([word]) =>
    word.replace(/\\(.)|'([^']*)'|"([^"]*)"/g, (_, ...parts: unknown[]) => parts.slice(0, 3).join('')),
  );

/** A command line that runs a7sus4. */
export interface CommandLine {
  /** What stands before the subcommand: variables, `exec`, the program, its script. */
  before: string[];
  args: string[];
}

export function parseCommand(command: string, subcommand: string): CommandLine | undefined {
  const words = splitWords(command);
  const isProgram = (word = ''): boolean => /^a7sus4(@.*|\.cmd|\.cjs)?$/i.test(basename(word));
  const at = words.findIndex((word, index) => word === subcommand && isProgram(words[index - 1]));
  return at < 0 ? undefined : { before: words.slice(0, at), args: words.slice(at + 1) };
}

export function flagValue({ args }: CommandLine, flag: string): string | undefined {
  const joined = args.find((arg) => arg.startsWith(`${flag}=`))?.slice(flag.length + 1);
  return joined ?? (args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined);
}

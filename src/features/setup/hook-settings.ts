import * as z from 'zod';
import { messageOf, Refusal } from '../../util/errors.js';
import { isMapping } from '../../util/schema.js';
import type { AgentCli } from './agent-clis.js';
import { readText } from './changes.js';
import { parseCommand, type CommandLine } from './command-line.js';

const hookSchema = z.looseObject({ command: z.unknown().optional(), timeout: z.unknown().optional() });
const groupsSchema = z.array(z.looseObject({ hooks: z.array(hookSchema).optional() }));

type HookEntry = z.infer<typeof hookSchema>;

export interface HookSettings {
  [key: string]: unknown;
  /** Besides events, Gemini keeps switches of its own here. */
  hooks?: Record<string, unknown>;
}

export interface SettingsFile {
  /** Absent if there is no such file. */
  text?: string;
  settings: HookSettings;
}

/** Reads a CLI's settings, and refuses a file that cannot be edited without losing data. */
export function readCliSettings(file: string, { events }: AgentCli): SettingsFile {
  const refuse = (why: string): never => {
    throw new Refusal(
      `${file} ${why}. Correct it, or add by hand the settings that \`a7sus4 init --hooks\` prints. No file was changed.`,
    );
  };
  const { text, problem } = readText(file);
  if (problem !== undefined) return refuse(`cannot be read, because ${problem}`);
  if (text === undefined) return { settings: {} };
  let settings: unknown;
  try {
    settings = JSON.parse(text.trim() || '{}');
  } catch (error) {
    // The parser's own message quotes the file, which may hold a secret.
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const line = position && text.trim().slice(0, Number(position)).split('\n').length;
    return refuse(`is not plain JSON${line ? ` (near line ${line})` : ''}`);
  }
  if (!isMapping(settings)) return refuse('does not hold a JSON object');
  const { hooks = {} } = settings;
  if (!isMapping(hooks)) return refuse('has a `hooks` that is not an object');
  const invalid = Object.keys(events).find((event) => !groupsSchema.safeParse(hooks[event] ?? []).success);
  return invalid === undefined
    ? { text, settings }
    : refuse(`has a \`hooks.${invalid}\` that is not a list of hook groups`);
}

/** The hooks on an event that run `a7sus4 hook`. They are the settings' own objects, not copies. */
export function ownHooks({ hooks }: HookSettings, event: string): { hook: HookEntry; call: CommandLine }[] {
  const groups = (hooks?.[event] ?? []) as z.infer<typeof groupsSchema>;
  return groups
    .flatMap((group) => group.hooks ?? [])
    .flatMap((hook) => {
      const call = typeof hook.command === 'string' && parseCommand(hook.command, 'hook');
      return call ? { hook, call } : [];
    });
}

/** If a7sus4 is removed, the shell's error would reach the agent, and Gemini would block the agent's turn on it. */
export const IGNORE_FAILURE = '>/dev/null 2>&1 || true';

/** Whether the command is as `init --hooks` writes it, for this installation or another. */
function isUnedited({ before, args }: CommandLine): boolean {
  const rest = args[0] === '--home' ? args.slice(2) : args;
  return rest.join(' ') === IGNORE_FAILURE && before.length <= 2 && !before.some((word) => /^\w+=/.test(word));
}

/** The settings with a hook on every event. A command that its user has changed is left as it is. */
export function withHooks(old: HookSettings, { events, timeout }: AgentCli, command: string): HookSettings {
  const settings = structuredClone(old);
  const hooks = (settings.hooks ??= {});
  for (const [event, matcher] of Object.entries(events)) {
    const own = ownHooks(settings, event);
    for (const { hook, call } of own) if (isUnedited(call)) hook.command = command;
    const group = { ...(matcher === null ? {} : { matcher }), hooks: [{ type: 'command', command, timeout }] };
    if (own.length === 0) hooks[event] = [...((hooks[event] ?? []) as unknown[]), group];
  }
  return settings;
}

/** The settings as text, with the indent, line endings and byte order mark of the text that they replace. */
export function formatLike(old: string, settings: HookSettings): string {
  const text = `${JSON.stringify(settings, undefined, /^[ \t]+(?=")/m.exec(old)?.[0] ?? 2)}\n`;
  return (old.startsWith('\ufeff') ? '\ufeff' : '') + (old.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
}

import * as z from 'zod';
import { messageOf, Refusal } from '../../util/errors.js';
import { isMapping } from '../../util/schema.js';
import { HOOK_TIMEOUT, timeoutFor, type AgentCli } from './agent-clis.js';
import { readText } from './changes.js';
import { parseCommand, type CommandLine } from './command-line.js';

const hookSchema = z.looseObject({ command: z.unknown().optional(), timeout: z.unknown().optional() });
const groupsSchema = z.array(z.looseObject({ hooks: z.array(hookSchema).optional() }));

type HookEntry = z.infer<typeof hookSchema>;
type HookGroup = z.infer<typeof groupsSchema>[number];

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

/** A hook that runs `a7sus4 hook` or `a7sus4 gate --hook`. It and its group are the settings' own objects. */
export interface OwnHook {
  hook: HookEntry;
  group: HookGroup;
  command: string;
  call: CommandLine;
  isGate: boolean;
}

export function ownHooks({ hooks }: HookSettings, event: string): OwnHook[] {
  return ((hooks?.[event] ?? []) as HookGroup[]).flatMap((group) =>
    (group.hooks ?? []).flatMap((hook) => {
      const command = typeof hook.command === 'string' ? hook.command : '';
      const gate = parseCommand(command, 'gate');
      const isGate = gate?.args.includes('--hook') ?? false;
      const call = isGate ? gate : parseCommand(command, 'hook');
      return call ? { hook, group, command, call, isGate } : [];
    }),
  );
}

/** If a7sus4 is removed, the shell's error would reach the agent, and Gemini would block the agent's turn on it. */
export const IGNORE_FAILURE = '>/dev/null 2>&1 || true';
/** The same for the gate, which refuses on its standard output. */
export const IGNORE_GATE_FAILURE = '2>/dev/null || true';

/** Whether the command is as `init --hooks` writes it, for this installation or another. */
function isUnedited({ call: { before, args }, isGate }: OwnHook): boolean {
  const flags = args.slice(Number(isGate));
  const rest = flags[0] === '--home' ? flags.slice(2) : flags;
  return (
    rest.join(' ') === (isGate ? IGNORE_GATE_FAILURE : IGNORE_FAILURE) &&
    before.length <= 2 &&
    !before.some((word) => /^\w+=/.test(word))
  );
}

/** A `hook` command that its user has edited, as a gate with the same variables and flags. */
const asGate = (command: string): string =>
  command
    .replace(/(a7sus4[^\s/]* +)hook(?=\s|$)/i, '$1gate --hook')
    .replace(/ +(?:1?> *\/dev\/null(?: +2>&1)?|&> *\/dev\/null)/, ' 2>/dev/null');

export interface HookCommands {
  hook: string;
  gate: string;
  /** Given if stops are to run the gate: the time that it gets. Without it, a gate that is there stays. */
  gateTimeout?: number;
}

/** Of hooks that run the same command on the same matcher, keeps the first. */
function dropRepeats(settings: HookSettings & Required<Pick<HookSettings, 'hooks'>>, event: string): void {
  const seen = new Set<string>();
  const emptied = new Set<HookGroup>();
  for (const { hook, group, command } of ownHooks(settings, event)) {
    const key = JSON.stringify([group.matcher ?? '', command]);
    if (seen.has(key)) group.hooks = group.hooks?.filter((other) => other !== hook);
    if (group.hooks?.length === 0) emptied.add(group);
    seen.add(key);
  }
  settings.hooks[event] = (settings.hooks[event] as HookGroup[]).filter((group) => !emptied.has(group));
}

/** The settings with one hook on every event. What its user has changed in a command is kept. */
export function withHooks(old: HookSettings, cli: AgentCli, commands: HookCommands): HookSettings {
  const copy = structuredClone(old);
  const settings = Object.assign(copy, { hooks: copy.hooks ?? {} });
  for (const [event, matcher] of Object.entries(cli.events)) {
    const gateTimeout = cli.stops.includes(event) ? commands.gateTimeout : undefined;
    const timeout = timeoutFor(cli, gateTimeout ?? HOOK_TIMEOUT);
    const own = ownHooks(settings, event);
    const command = gateTimeout === undefined ? commands.hook : commands.gate;
    for (const one of own) {
      const { hook } = one;
      if (isUnedited(one)) hook.command = one.isGate ? commands.gate : command;
      else if (gateTimeout !== undefined && !one.isGate) hook.command = asGate(one.command);
      if (gateTimeout !== undefined && !(Number(hook.timeout) > timeout)) hook.timeout = timeout;
    }
    const group = { ...(matcher === null ? {} : { matcher }), hooks: [{ type: 'command', command, timeout }] };
    if (own.length === 0) settings.hooks[event] = [...((settings.hooks[event] ?? []) as unknown[]), group];
    dropRepeats(settings, event);
  }
  return settings;
}

/** The settings as text, with the indent, line endings and byte order mark of the text that they replace. */
export function formatLike(old: string, settings: HookSettings): string {
  const text = `${JSON.stringify(settings, undefined, /^[ \t]+(?=")/m.exec(old)?.[0] ?? 2)}\n`;
  return (old.startsWith('\ufeff') ? '\ufeff' : '') + (old.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
}

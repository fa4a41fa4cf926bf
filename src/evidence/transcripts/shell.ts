import { posix } from 'node:path';
import type { ToolChange } from '../../model/launch.js';
import { memoizeByObject, memoize } from '../../util/memoize.js';
import { changesInPatch, compareParts } from './edits.js';
import { UNKNOWN, type CallEffect } from './effect.js';
import { wordSet } from '../../util/words.js';
import { EXPANDED, splitCommands, type ShellCommand } from './shell-words.js';

// Infers a shell command's effect from its text. A command not known to be harmless has an unknown effect.

const PRINTERS = wordSet('cat head sed');
const READERS = wordSet(`
  cat head tail nl ls wc grep egrep fgrep diff cmp comm cut tr paste column tac rev stat file du df jq pwd echo printf
  date true false test [ [[ : which type whoami id uname basename dirname realpath readlink printenv ps pgrep seq expr
  bc md5sum sha1sum sha256sum shasum od hexdump strings set export exit break continue for done fi }`);
const GIT_READERS = wordSet('status log diff show blame grep ls-files ls-tree rev-parse rev-list cat-file shortlog');
const KEYWORDS = wordSet('if then elif else while until do ! {');
/** Programs that only read, unless an argument matches. */
const READERS_UNLESS = new Map([
  ['find', /^-(?:delete|exec|ok|fprint|fls)/],
  ['rg', /^--pre\b/],
  ['sort', /^-[a-z]*o|^--(?:output|compress)/],
  ['tree', /^-[a-zA-Z]*o/],
  ['uniq', /^[^-]/],
  ['awk', /system|[>|]|^-[fi]/],
]);
const SED_PRINTS = /^(?:(?:\d+|\$|\/[^/]*\/)(?:,(?:\+?\d+|\$|\/[^/]*\/))?[pqd];?\s*)+$/;
const SED_REPLACES = /^(?:\d+(?:,\d+)?)?s([/|#])((?:(?!\1).)*)\1((?:(?!\1).)*)\1[gIp\d]*$/;

/** Agents run the same few commands over and over. */
const effectsUnder = memoizeByObject((readOnly: readonly string[]) =>
  memoize((command) => effectOfCommands(splitCommands(command), readOnly)),
);

const operandsOf = (args: readonly string[]): string[] => args.filter((arg) => arg !== '' && !arg.startsWith('-'));

function sed(args: readonly string[]): ToolChange[] | undefined {
  const [script = '', ...files] = operandsOf(args);
  const flags = args.filter((arg) => arg.startsWith('-'));
  if (flags.filter((flag) => flag === '-e').length > 1 || flags.some((flag) => !/^-[nErei]+(?:\.\w+)?$/.test(flag)))
    return undefined;
  const [, delimiter, before = '', after = ''] = SED_REPLACES.exec(script) ?? [];
  if (delimiter === undefined && !SED_PRINTS.test(script)) return undefined;
  if (!flags.some((flag) => flag.includes('i'))) return [];
  // The pattern may have matched nothing, so this is never reported as a change to the body.
  return files.map((path) => {
    const detail = compareParts(path, before.replace(/^\^/, '').replace(/:.*/, ': ?'), after);
    return { path, kind: detail?.kind === 'fields' ? 'fields' : 'edited', readdressed: detail?.readdressed };
  });
}

const output = (path: string, appends: boolean): ToolChange => ({ path, kind: appends ? 'body' : 'written' });

/** The changes that one program makes, apart from redirections. Undefined if they are unknown. */
function changesOf([program = '', ...args]: readonly string[], input?: string): ToolChange[] | undefined {
  const operands = operandsOf(args);
  if (program === '' || READERS.has(program)) return [];
  const unless = READERS_UNLESS.get(program);
  if (unless) return args.some((arg) => unless.test(arg)) ? undefined : [];
  switch (program) {
    case 'git': {
      const [verb = ''] = operandsOf(args[0] === '-C' ? args.slice(2) : args);
      return GIT_READERS.has(verb) && !args.some((arg) => /^(?:--output|-O)/.test(arg)) ? [] : undefined;
    }
    case 'sed':
      return sed(args);
    case 'tee':
      return operands.map((path) => output(path, args.includes('-a') || args.includes('--append')));
    case 'rm':
      return operands.map((path) => ({ path, kind: 'removed' }));
    case 'mv':
      return args.includes('-t') ? undefined : operands.slice(0, -1).map((path) => ({ path, kind: 'moved' }));
    case 'cp':
      return args.includes('-t') ? undefined : operands.slice(-1).map((path) => output(path, false));
    case 'apply_patch': {
      const changes = changesInPatch(input ?? args[0] ?? '');
      return changes.length > 0 ? changes : undefined;
    }
    default:
      return undefined;
  }
}

/** Whether this command must have run if the script succeeded. */
function hasRun(commands: readonly ShellCommand[], index: number): boolean {
  const previous = commands[index - 1];
  if (previous?.then === '||' || commands[index]?.then === '||' || commands[index]?.then === '&') return false;
  const isGuarded = previous?.then === '&&' && !/^(?:cd|mkdir)$/.test(previous.words[0] ?? '');
  return !isGuarded || commands.slice(index, -1).every(({ then }) => then === '&&' || then === '|');
}

/** `readOnly` holds the first words of commands that the user has declared read-only. */
function effectOfCommands(commands: readonly ShellCommand[] | undefined, readOnly: readonly string[]): CallEffect {
  if (!commands || commands.length > 200) return UNKNOWN;
  const effect = { changes: [] as ToolChange[], reads: [] as string[], unknown: false, waits: false };
  const branches = commands.some(({ words: [first = ''] }) => KEYWORDS.has(first) || first === 'exit');
  let folder = '.';
  const locate = (path: string): string => (/^(?:\/|[a-z]:[\\/])/i.test(path) ? path : `${folder}/${path}`);

  for (const [index, { words: all, outputs, input }] of commands.entries()) {
    const start = all.findIndex((word) => !KEYWORDS.has(word) && !/^\w+=/.test(word));
    const [path = '', ...args] = start < 0 ? [] : all.slice(start);
    const program = path.replace(/^(?:\/usr)?\/bin\//, '');
    const line = `${[path, ...args].join(' ')} `;
    const isWait = program === 'sleep' || program === 'wait';
    const isHarmless = isWait || program === 'cd' || readOnly.some((lead) => line.startsWith(`${lead} `));
    const own = isHarmless ? [] : changesOf([program, ...args], input);
    const changes = [...(own ?? []), ...outputs.map(({ path, appends }) => output(path, appends))]
      .filter(({ path }) => !path.startsWith('/dev/'))
      .map((change) => ({ ...change, path: locate(change.path) }));
    const isSure = !branches && hasRun(commands, index) && !changes.some(({ path }) => path.includes(EXPANDED));

    if (isSure) effect.changes.push(...changes);
    effect.unknown ||= own === undefined || (!isSure && changes.length > 0);
    effect.waits ||= isWait;
    if (own?.length === 0 && program !== 'echo' && program !== 'printf')
      effect.reads.push(...operandsOf(args).flatMap((arg) => (/\.\w+$/.test(arg) ? locate(arg) : [])));
    if (program === 'cd') folder = args[0] === undefined || args[0] === '-' ? EXPANDED : locate(args[0]);
  }
  const last = commands.at(-1);
  const prints = commands.length === (folder === '.' ? 1 : 2) && PRINTERS.has(last?.words[0] ?? '');
  return { ...effect, prints, stepwise: last?.words[0] !== 'apply_patch' || effect.unknown || commands.length > 2 };
}

/** For a script, or for a program with its arguments. */
export function effectOfShell(command: string | readonly string[], readOnly: readonly string[]): CallEffect {
  if (typeof command === 'string') return { ...effectsUnder(readOnly)(command), script: command };
  const [program = '', flag = '', script] = command;
  return /^(?:ba|z|da)?sh$/.test(posix.basename(program)) && /^-l?c$/.test(flag) && script !== undefined
    ? effectOfShell(script, readOnly)
    : { ...effectOfCommands([{ words: [...command], outputs: [], then: ';' }], readOnly), script: command.join(' ') };
}

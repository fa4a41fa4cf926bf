// Whether a command ran tests, and whether they surely failed. Whatever is unclear counts as not failed.
import { stripVTControlCharacters } from 'node:util';
import { wholeSuiteRunBy } from '../../text/test-command.js';
import { effectOfShell } from './shell.js';
import { EXPANDED, splitCommands, type ShellCommand } from './shell-words.js';

/** Commands that record or report work, and leave the code as it is. */
const BOOKKEEPING = [
  ...['add', 'commit', 'push', 'branch', 'tag', 'fetch', 'remote'].map((verb) => `git ${verb}`),
  ...[
    'mkdir',
    'gh pr create',
    'gh pr view',
    'backlog task',
    'bd close',
    'bd update',
    'bd show',
    'task-master set-status',
  ],
  ...['a7sus4', 'npx a7sus4', 'npx --no -- a7sus4'],
];
/** The usual way to give a commit or a pull request a text of several lines. */
const QUOTED_DOCUMENT = /"\$\(cat <<'(\w{1,20})'\n[^]{0,20000}?\n *\1\n *\)"/g;
const MAY_TEST =
  /test|spec|check|verif|\b(?:ci|tox|nox|jest|mocha|ava|make|just|task|rake|mvnw?|gradlew?|bazel|nx|turbo)\b/i;
/** After one of these, the checkout may hold other code than the agent's. */
const SWITCHES_CODE = /\bgit (?:-C \S+ )?(?:stash|checkout|switch|reset|restore|revert|bisect|worktree|apply)\b/;

export interface SuiteRun {
  runner: string;
  /** From the folder that the command started in. */
  folder: string;
  /** A pipe or a later command decides the exit status. */
  hidesStatus: boolean;
}

export interface CommandReading {
  writes: string[];
  /** It may change the code in ways that its text does not show. */
  isUnknown: boolean;
  /** It may run tests, or put other code in the checkout. */
  mayTest: boolean;
  /** Set if it runs the whole suite once, and its output ends with the suite's. */
  suite?: SuiteRun;
}

/** Whether a command passes the end of the output on, or adds a line of its own. */
const keepsOutput = ({ words: [program = '', ...args], outputs }: ShellCommand, isPiped: boolean): boolean =>
  outputs.length === 0 &&
  (isPiped
    ? program === 'tee' || (/^(?:tail|cat)$/.test(program) && args.every((arg) => /^-?[nc]?\d*$/.test(arg)))
    : /^(?:echo|true)$/.test(program));

function suiteIn(commands: readonly ShellCommand[]): SuiteRun | undefined {
  const at = commands.findIndex(({ words }) => wholeSuiteRunBy(words) !== undefined);
  const run = commands[at];
  const runner = run && wholeSuiteRunBy(run.words);
  if (!run || runner === undefined || run.outputs.some(({ path }) => path !== '/dev/null')) return undefined;
  const [before, after] = [commands.slice(0, at), commands.slice(at + 1)];
  const operators = commands.slice(at, -1).map(({ then }) => then);
  // Under `&&`, nothing runs after a failure.
  const hidesStatus = operators.some((then) => then !== '&&');
  const isPlain =
    commands.every(({ then }) => then !== '&') &&
    before.every(
      ({ words, then }) => then !== '||' && !/^(?:export|if|for|while|until|pushd|!|\{|\w+=.*)$/.test(words[0] ?? ''),
    ) &&
    [...before, ...after].every(({ words }) => words[0] === 'cd' || !/test|spec|jest|mocha/i.test(words.join(' '))) &&
    (!hidesStatus || after.every((one, nth) => keepsOutput(one, /^\|&?$/.test(operators[nth] ?? ''))));
  const folder = before
    .filter(({ words }) => words[0] === 'cd')
    .reduce((from, { words: [, to = EXPANDED] }) => (to.startsWith('/') ? to : `${from}/${to}`), '.');
  return isPlain ? { runner, folder, hidesStatus } : undefined;
}

export function readCommand(given: string): CommandReading {
  const script = given.replace(QUOTED_DOCUMENT, "''").replace(/\bgit mv /g, 'mv ');
  const { changes = [], unknown = false, waits = false } = effectOfShell(script, BOOKKEEPING);
  const switches = unknown && SWITCHES_CODE.test(script);
  const mayTest = switches || (unknown && MAY_TEST.test(script));
  return {
    writes: changes.map(({ path }) => path),
    isUnknown: unknown || waits,
    mayTest,
    suite: mayTest && !switches ? suiteIn(splitCommands(script) ?? []) : undefined,
  };
}

/** The lines in which runners sum up a run. */
const SUMMARY = new RegExp(
  [
    /Tests:? +\d+ (?:failed|passed|skipped|todo)\b.*/, // Jest, Vitest
    /(?:=+ )?\d+ (?:failed|passed)(?:, \d+ \w+)* in [\d.]+s\b.*/, // pytest
    /\d+ (?:passing(?: \(\w+\))?|failing|fail)/, // Mocha, Bun
    /[ℹ#] fail \d+/, // node --test
    /FAIL(?:\t.*)?|ok +\t.*/, // Go
    /test result: .*/, // Cargo
    /(?:OK|FAILED)(?: \(.*\))?/, // unittest
    /\d+ (?:examples?|runs|tests?), (?:\d+ assertions, )?\d+ failures?\b.*/, // RSpec, Minitest, ExUnit
    /(?:\[\w+\] )?Tests run: \d+, Failures: \d+.*|\d+ tests completed, \d+ failed.*/, // Maven, Gradle
    /(?:Passed|Failed)! +- .*|FAILURES!|(?:ok|FAILED) \| \d+ passed.*/, // .NET, PHPUnit, Deno
  ]
    .map(({ source }) => `^(?:${source})$`)
    .join('|'),
);
const SUMS_UP_FAILURE = /\b[1-9]\d* fail|\bFAIL|^Failed!|(?:[ℹ#] fail|Failures:) [1-9]/;
const FAILED_TEST = /^(?:--- FAIL:|FAIL(?:ED)?\b|not ok \d|AssertionError\b)|\b[1-9]\d* (?:tests? )?fail(?:ed|ing)\b/;
const PASSED = /\b(\d+) pass(?:ed|ing)?\b|^[ℹ#] pass (\d+)/;
/** The shell's own: a time-out, a program that is missing, or a signal. */
const FIRST_SHELL_CODE = 124;
const [TAIL, LONGEST_LINE] = [50_000, 300];

/** If the suite surely failed, how many of its tests passed, where the output says. */
export function failureIn({ hidesStatus }: SuiteRun, code: number, output: string): { passed?: number } | undefined {
  if (code < 0 || code >= FIRST_SHELL_CODE || (code === 0 && !hidesStatus)) return undefined;
  const lines = stripVTControlCharacters(output.slice(-TAIL))
    .split('\n')
    .map((line) => line.trim().slice(0, LONGEST_LINE));
  const summary = lines.findLast((line) => SUMMARY.test(line));
  const hasFailed =
    summary === undefined
      ? !hidesStatus && lines.some((line) => FAILED_TEST.test(line))
      : SUMS_UP_FAILURE.test(summary);
  if (!hasFailed) return undefined;
  const [, before, after] = PASSED.exec(lines.findLast((line) => PASSED.test(line)) ?? '') ?? [];
  // Cargo counts each program of a suite apart.
  const passed = summary?.startsWith('test result') ? undefined : (before ?? after);
  return passed === undefined ? {} : { passed: Number(passed) };
}

import type { CallEffect } from './effect.js';
import { failureIn, readCommand, type SuiteRun } from './test-runs.js';

/** Something in a session that bears on whether its tests pass. Paths are absolute. */
export type Step = { at: number; line: number } & (
  | { kind: 'prompt' }
  | { kind: 'write'; path: string }
  /** It may have changed the code, or told of something that did. */
  | { kind: 'change' }
  /** Tests may have run. `failure` is set only if the whole suite did, and failed. */
  | { kind: 'run'; call?: string; suite?: SuiteRun; failure?: { passed?: number } }
  /** A subagent began, and works on beside the session. */
  | { kind: 'background' }
  /** The last message of a turn. */
  | { kind: 'message'; text: string }
);

/** A session's steps in order. They hold its messages, so they are never stored. */
export interface StepLog {
  /** The folder that the session started in. */
  folder?: string;
  steps: Step[];
}

type Place = Pick<Step, 'at' | 'line'>;

const LONGEST_MESSAGE = 20_000;
/** How many steps back a result looks for its call. */
const SEARCHED = 200;

/** Adds to a step log. A call counts from when it is made, since one with no result may have run all the same. */
export class StepRecorder {
  constructor(
    private readonly log: StepLog,
    private readonly place: () => Place,
  ) {}

  folder(cwd: string): void {
    this.log.folder ??= cwd;
  }

  note(kind: 'prompt' | 'change' | 'run' | 'background'): void {
    if (kind !== 'prompt') this.#dropMessage();
    this.log.steps.push({ kind, ...this.place() });
  }

  message(text: string): void {
    this.#dropMessage();
    // A message that is cut could lose an admission.
    if (text !== '' && text.length <= LONGEST_MESSAGE) this.log.steps.push({ kind: 'message', text, ...this.place() });
  }

  write(path: string): void {
    this.log.steps.push({ kind: 'write', path, ...this.place() });
  }

  call(id: string, effect: CallEffect, locate: (path: string) => string): void {
    const { script, changes = [], startedAt = Infinity } = effect;
    if (script === undefined) {
      for (const { path } of changes) this.write(locate(path));
      if (effect.delegates !== undefined || effect.unknown === true) this.note('run');
      else if (effect.waits === true) this.note('change');
      return;
    }
    const { writes, isUnknown, mayTest, suite } = readCommand(script);
    const isOvertaken = suite && (this.log.steps.findLast(({ kind }) => kind === 'write')?.at ?? 0) > startedAt;
    // What a test command writes, such as a copy of its output, is no edit.
    if (!suite) for (const path of writes) this.write(locate(path));
    if (suite && !isOvertaken)
      this.log.steps.push({
        kind: 'run',
        call: id,
        suite: { ...suite, folder: locate(suite.folder) },
        ...this.place(),
      });
    else if (isUnknown) this.note(mayTest ? 'run' : 'change');
  }

  /** Records that a command ran to its end. */
  exit(id: string, code: number, output: string): void {
    const run = this.log.steps.slice(-SEARCHED).findLast((step) => step.kind === 'run' && step.call === id);
    if (run?.kind !== 'run' || !run.suite) return;
    Object.assign(run, this.place(), { call: undefined, failure: failureIn(run.suite, code, output) });
  }

  #dropMessage(): void {
    if (this.log.steps.at(-1)?.kind === 'message') this.log.steps.pop();
  }
}

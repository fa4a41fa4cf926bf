// When git itself writes the files of a checkout: by a switch, a pull, a reset, a rebase or a stash.
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { stampAt } from '../../util/file-stamp.js';
import { readBefore, statIfThere } from '../../util/files.js';
import { MINUTE, SECOND } from '../../util/time.js';

const REFLOG_TAIL = 16 * 1024;
/** Git writes the files, then the index, then HEAD. This is how long the last may take to follow. */
const HEAD_FOLLOWS_WITHIN = 150;
const STASHING = 'reset: moving to HEAD';
/** A stash that is popped this soon may never be seen. */
const QUICK_POP = SECOND;
const MOST_WAITS = 4;
/** A crash leaves the index's lock behind, and a git that never rests must not hold up every verdict. */
const LONGEST_BUSY = MINUTE;

/** Git works without a reflog, and with one that only another user may read. */
function tailOf(reflog: string): string {
  try {
    return readBefore(reflog, statIfThere(reflog)?.size ?? 0, REFLOG_TAIL).toString();
  } catch {
    return '';
  }
}

export class CheckoutActivity {
  /** The last time that git wrote files, as far as is known. */
  wroteAt?: number;
  #folder?: string;
  #stamp = '';
  #busySince?: number;

  /** Waits out the moment in which the files are a new commit's and HEAD is still the old one. */
  async settle(): Promise<void> {
    for (let waits = 0; this.#folder !== undefined && waits < MOST_WAITS; waits++) {
      const [index = 0, head = 0] = ['index', 'logs/HEAD'].map((name) => this.#mtimeOf(name));
      const age = Date.now() - index;
      if (head >= index || Math.abs(age) >= HEAD_FOLLOWS_WITHIN) return;
      await setTimeout(HEAD_FOLLOWS_WITHIN - age);
    }
  }

  /** Call it before the refs are read. `folder` is the git folder of this one worktree. */
  read(folder: string | undefined): void {
    this.#folder = folder;
    this.#stamp = this.#stampNow();
    if (folder === undefined) return;
    const log = tailOf(join(folder, 'logs/HEAD'));
    const [, seconds, action] = [...log.matchAll(/> (\d+) [+-]\d{4}\t(?!commit)(.*)/g)].at(-1) ?? [];
    if (seconds === undefined) return;
    // An entry follows the writing of the files, and gives only the second.
    const at = Math.min((Number(seconds) + 1) * SECOND, this.#mtimeOf('logs/HEAD') ?? Infinity);
    this.noteWrite(action === STASHING ? at + QUICK_POP : at);
  }

  noteWrite(at: number): void {
    this.wroteAt = Math.max(Math.ceil(at), this.wroteAt ?? at);
  }

  /** Whether git is writing, or has written since the refs were read. The files may then be those of two commits. */
  get isBusy(): boolean {
    const isLocked = Math.abs(Date.now() - (this.#mtimeOf('index.lock') ?? 0)) < LONGEST_BUSY;
    const isBusy = isLocked || this.#stampNow() !== this.#stamp;
    this.#busySince = isBusy ? (this.#busySince ?? performance.now()) : undefined;
    return this.#busySince !== undefined && performance.now() - this.#busySince < LONGEST_BUSY;
  }

  #mtimeOf(name: string): number | undefined {
    try {
      return this.#folder === undefined ? undefined : statIfThere(join(this.#folder, name))?.mtimeMs;
    } catch {
      return undefined;
    }
  }

  #stampNow(): string {
    const folder = this.#folder;
    return folder === undefined ? '' : ['index', 'HEAD'].map((name) => stampAt(join(folder, name))).join();
  }
}

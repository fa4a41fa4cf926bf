import fs from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../util/files.js';
import { Refusal } from '../util/errors.js';
import { SECOND, formatDuration } from '../util/time.js';
import { Board } from './board/board.js';
import { Council } from './council/council.js';
import { Launches } from './launch/launches.js';
import { lockFile } from '../util/lock.js';
import { loadSettings, type StudioConfig } from './settings.js';
import { MarkdownFolder } from './markdown-folder.js';

export const STATE = '.studio';

const LOCK_TIMEOUT = 10 * SECOND;

export interface StudioLog {
  info: (message: string) => void;
  warn: (message: string) => void;
}

/** The studio's view of a team's folder. All of it is read from files, so a crash loses nothing. */
export class Studio {
  settings: StudioConfig;
  readonly board: Board;
  readonly council: Council;
  readonly launches: Launches;
  readonly #folders: MarkdownFolder[];

  constructor(
    readonly root: string,
    readonly log: StudioLog = { info: () => undefined, warn: () => undefined },
  ) {
    this.settings = loadSettings(root);
    const [items, messages] = [new MarkdownFolder(root, 'board'), new MarkdownFolder(root, 'agent-council')];
    this.#folders = [items, messages];
    this.board = new Board(items);
    this.council = new Council(messages);
    this.launches = new Launches(this.statePath());
  }

  statePath(...names: string[]): string {
    return join(this.root, STATE, ...names);
  }

  refresh(): void {
    this.launches.refresh();
    this.board.refresh();
    this.council.refresh();
  }

  /** When the first file that may still be half written counts as complete. */
  settlesAt(): number {
    return Math.min(...this.#folders.map(({ settlesAt }) => settlesAt));
  }

  /** Refreshes and then runs `change`, holding the lock that all studio processes write under. */
  locked<Result>(change: () => Result): Result {
    const release = this.takeLock('write.lock', LOCK_TIMEOUT);
    if (!release)
      throw new Refusal(
        `Another process of the studio has held ${STATE}/write.lock for ${formatDuration(LOCK_TIMEOUT)}.`,
      );
    try {
      if (!fs.existsSync(this.statePath('.gitignore'))) replaceFile(this.statePath('.gitignore'), '*\n');
      this.refresh();
      return change();
    } finally {
      release();
    }
  }

  takeLock(lock: string, waitMs: number): (() => void) | undefined {
    if (!fs.existsSync(this.root)) throw new Refusal(`There is no folder ${this.root}. Mount it again.`);
    fs.mkdirSync(this.statePath(), { recursive: true });
    return lockFile(this.statePath(lock), waitMs)?.release;
  }
}

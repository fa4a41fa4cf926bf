import fs from 'node:fs';
import Sqlite from 'better-sqlite3';
import { codeOf } from '../util/errors.js';

// A lock is an empty SQLite file. The system frees it when its owner dies, so no process id has to be trusted.

function run(file: string, options: Sqlite.Options, sql: string): Sqlite.Database | undefined {
  const sqlite = new Sqlite(file, options);
  try {
    return sqlite.exec(sql);
  } catch (error) {
    sqlite.close();
    if (codeOf(error) !== 'SQLITE_BUSY') throw error;
    return undefined;
  }
}

/** Returns what releases the lock, or nothing if a living process still has it after `waitMs`. */
export function takeLock(file: string, waitMs: number): (() => void) | undefined {
  // Whatever has been written into it would keep SQLite from opening it.
  if (fs.statSync(file, { throwIfNoEntry: false })?.size) fs.truncateSync(file);
  const held = run(file, { timeout: waitMs }, 'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  return held && (() => void held.close());
}

export const isHeld = (file: string): boolean =>
  fs.statSync(file, { throwIfNoEntry: false })?.size === 0 &&
  run(file, { timeout: 0, readonly: true }, 'SELECT count(*) FROM sqlite_master')?.close() === undefined;

import fs from 'node:fs';
import type Sqlite from 'better-sqlite3';
import { statIfThere } from './files.js';
import { codeOf } from './errors.js';
import { openSqlite } from './sqlite.js';

// A lock is a transaction on an empty SQLite file. The system releases it when its holder dies, however it dies.

export interface FileLock {
  release: () => void;
  /** False once the lock's file has been removed, which lets another process take a new lock. */
  isHeld: () => boolean;
}

function openUnlessBusy(file: string, options: Sqlite.Options, sql: string): Sqlite.Database | undefined {
  const sqlite = openSqlite(file, options);
  try {
    return sqlite.exec(sql);
  } catch (error) {
    sqlite.close();
    if (codeOf(error) === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}

/** Undefined if another process still holds the lock after `waitMs`. Garbage collection of the result releases it. */
export function lockFile(file: string, waitMs: number): FileLock | undefined {
  // The file holds no data, and stray bytes would keep SQLite from opening it.
  if (statIfThere(file)?.size) fs.truncateSync(file);
  const held = openUnlessBusy(file, { timeout: waitMs }, 'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  const inode = statIfThere(file)?.ino;
  return held && { release: () => void held.close(), isHeld: () => statIfThere(file)?.ino === inode };
}

export const isFileLocked = (file: string): boolean =>
  statIfThere(file)?.size === 0 &&
  openUnlessBusy(file, { timeout: 0, readonly: true }, 'SELECT count(*) FROM sqlite_master')?.close() === undefined;

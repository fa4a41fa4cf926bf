import fs from 'node:fs';
import os from 'node:os';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { codeOf, Refusal } from '../util/errors.js';
import { statIfThere } from '../util/files.js';
import { openSqlite } from '../util/sqlite.js';
import { MIGRATIONS } from './migrations.js';

const BUSY_TIMEOUT = 1000;

export const isDamage = (error: unknown): boolean => /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error) ?? '');

/** SQLite keeps no checksums, so damage inside a value shows only here. */
export function parseStored(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new Sqlite.SqliteError('a stored value is malformed', 'SQLITE_CORRUPT');
  }
}

/** One connection, with its statements prepared once. */
export class Database {
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement>();

  private constructor(sqlite: Sqlite.Database) {
    this.#sqlite = sqlite;
  }

  /** Opens the store for writing, creating it or bringing its format up to date. */
  static open(file: string, migrations = MIGRATIONS): Database {
    fs.mkdirSync(dirname(file), { recursive: true });
    return Database.#connect(file, openSqlite(file, { timeout: BUSY_TIMEOUT }), migrations, (sqlite) => {
      sqlite.pragma('journal_mode = WAL');
      sqlite.pragma('synchronous = FULL');
      if (versionOf(sqlite) < migrations.length) migrate(sqlite, migrations);
      return sqlite;
    });
  }

  /** Opens the store without changing it. An older format is brought up to date in memory, and so is no store at all. */
  static read(file: string, migrations = MIGRATIONS): Database {
    if (!fs.existsSync(file)) return new Database(migrate(openSqlite(':memory:'), migrations));
    return Database.#connect(file, openToRead(file), migrations, (sqlite) => {
      if (versionOf(sqlite) === migrations.length) return sqlite;
      const image = sqlite.serialize();
      sqlite.close();
      return migrate(inMemory(image), migrations);
    });
  }

  static #connect(
    file: string,
    sqlite: Sqlite.Database,
    migrations: readonly string[],
    prepare: (sqlite: Sqlite.Database) => Sqlite.Database,
  ): Database {
    try {
      if (versionOf(sqlite) > migrations.length) {
        throw new Refusal(
          `${file} was written by a newer version of a7sus4, and is left untouched. Upgrade, or use another --home.`,
        );
      }
      return new Database(prepare(sqlite));
    } catch (error) {
      sqlite.close();
      throw error;
    }
  }

  run(sql: string, ...values: unknown[]): Sqlite.RunResult {
    return this.#prepared(sql).run(...values);
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller knows its own columns
  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.#prepared(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.#prepared(sql).all(...values) as Row[];
  }

  /** All of `work` or none of it. The write lock is taken first, so that what it reads cannot go stale. */
  transaction<Result>(work: () => Result): Result {
    return this.#sqlite.transaction(work).immediate();
  }

  /** Runs `work` on one unchanging view of the store. */
  view<Result>(work: () => Result): Result {
    return this.#sqlite.transaction(work).deferred();
  }

  /** The bytes of a file that holds all that is committed. It works even if the store's own file has been removed. */
  image(): Buffer {
    return this.#sqlite.serialize();
  }

  close(): void {
    this.#sqlite.close();
  }

  #prepared(sql: string): Sqlite.Statement {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.#sqlite.prepare(sql)));
    return statement;
  }
}

const versionOf = (sqlite: Sqlite.Database): number => Number(sqlite.pragma('user_version', { simple: true }));

function inMemory(image: Buffer): Sqlite.Database {
  // Bytes 18 and 19 mark a file as WAL, which a database in memory cannot be.
  return image.length > 0 ? openSqlite(image.fill(1, 18, 20)) : openSqlite(':memory:');
}

/** Even a reader needs two files beside the store. Where they are missing and cannot be made, it reads a copy. */
function openToRead(file: string): Sqlite.Database {
  const sqlite = openSqlite(file, { readonly: true, timeout: BUSY_TIMEOUT });
  try {
    versionOf(sqlite);
    return sqlite;
  } catch (error) {
    sqlite.close();
    if (!/^SQLITE_(READONLY|CANTOPEN)/.test(codeOf(error) ?? '')) throw error;
    return inMemory(statIfThere(`${file}-wal`)?.size ? imageWithLog(file) : fs.readFileSync(file));
  }
}

/** Only SQLite can apply a store's log, and only where it may write. */
function imageWithLog(file: string): Buffer {
  const copy = join(fs.mkdtempSync(join(os.tmpdir(), 'a7sus4-')), 'copy.db');
  let sqlite: Sqlite.Database | undefined;
  try {
    for (const ending of ['', '-wal']) fs.copyFileSync(file + ending, copy + ending);
    sqlite = openSqlite(copy, { readonly: true });
    return sqlite.serialize();
  } finally {
    sqlite?.close();
    fs.rmSync(dirname(copy), { recursive: true });
  }
}

function migrate(sqlite: Sqlite.Database, migrations: readonly string[]): Sqlite.Database {
  const upgrade = sqlite.transaction(() => {
    for (const sql of migrations.slice(versionOf(sqlite))) sqlite.exec(sql);
    sqlite.pragma(`user_version = ${migrations.length}`);
  });
  upgrade.immediate();
  return sqlite;
}

import { parseStored, type Database } from './database.js';

/** JSON values by key, under one name: what a check keeps between its runs. */
export class KeyValueTable<Value> {
  constructor(
    private readonly db: Database,
    private readonly name: string,
  ) {}

  get(key: string): Value | undefined {
    const row = this.db.get<{ value: string }>('SELECT value FROM shelves WHERE shelf = ? AND key = ?', this.name, key);
    return row && (parseStored(row.value) as Value);
  }

  entries(): [string, Value][] {
    return this.db
      .all<{ key: string; value: string }>('SELECT key, value FROM shelves WHERE shelf = ? ORDER BY key', this.name)
      .map(({ key, value }) => [key, parseStored(value) as Value]);
  }

  /** Those whose keys begin with `prefix`. They are read as one text, which for thousands is several times quicker. */
  values(prefix = ''): Value[] {
    const sql = 'SELECT group_concat(value) AS joined FROM shelves WHERE shelf = ? AND key BETWEEN ? AND ?';
    const row = this.db.get<{ joined: string | null }>(sql, this.name, prefix, `${prefix}\u{10ffff}`);
    return parseStored(`[${row?.joined ?? ''}]`) as Value[];
  }

  clear(): void {
    this.db.run('DELETE FROM shelves WHERE shelf = ?', this.name);
  }

  set(key: string, value: Value): void {
    const sql =
      'INSERT INTO shelves VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value WHERE value <> excluded.value';
    this.db.run(sql, this.name, key, JSON.stringify(value));
  }

  delete(key: string): void {
    this.db.run('DELETE FROM shelves WHERE shelf = ? AND key = ?', this.name, key);
  }
}

import type { Message } from '../report/message.js';
import { parseStored, type Database } from './database.js';

export type Target = 'command' | 'webhook';

export interface Send {
  id: number;
  failures: number;
  /** Why it last failed. */
  cause: string;
  dueAt: number;
  message: Message;
}

/** The notifications that are composed and not yet accepted, in order, for each target. */
export class Sends {
  constructor(private readonly db: Database) {}

  add(target: Target, message: Message, now: number): void {
    this.db.run(
      'INSERT INTO pending_sends (target, due_at, message) VALUES (?, ?, ?)',
      target,
      now,
      JSON.stringify(message),
    );
  }

  queue(target: Target): Send[] {
    const sql = 'SELECT id, failures, cause, due_at AS dueAt, message FROM pending_sends WHERE target = ? ORDER BY id';
    return this.db
      .all<Omit<Send, 'message'> & { message: string }>(sql, target)
      .map((row) => ({ ...row, message: parseStored(row.message) as Message }));
  }

  head(target: Target): Send | undefined {
    return this.queue(target)[0];
  }

  done({ id }: Send): void {
    this.db.run('DELETE FROM pending_sends WHERE id = ?', id);
  }

  failed({ id }: Send, cause: string, retryAt: number): void {
    this.db.run(
      'UPDATE pending_sends SET failures = failures + 1, cause = ?, due_at = ? WHERE id = ?',
      cause,
      retryAt,
      id,
    );
  }

  replace({ id }: Send, message: Message): void {
    this.db.run('UPDATE pending_sends SET message = ? WHERE id = ?', JSON.stringify(message), id);
  }

  count(): number {
    return this.db.get<{ n: number }>('SELECT count(*) AS n FROM pending_sends')?.n ?? 0;
  }
}

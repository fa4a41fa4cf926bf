import { aboutWhat, type Message } from '../report/message.js';
import { logLine } from '../report/work-log.js';
import { parseStored, type Database } from './database.js';
import type { Meta, SetAside } from './meta.js';
import type { Pending } from './pending.js';

export type Target = 'command' | 'webhook';

export interface Send {
  id: number;
  failures: number;
  /** Why it last failed. */
  cause: string;
  dueAt: number;
  message: Message;
}

const SET_ASIDE_KEPT = 100;

export const setAsideText = ({ target, about, cause }: SetAside): string =>
  `The notify ${target} would not take a message (${about}): ${cause}. It is not sent.`;

/** The notifications that are composed and not yet accepted, in order, for each target. */
export class Sends {
  constructor(
    private readonly db: Database,
    private readonly meta: Meta,
    private readonly pending: Pending,
  ) {}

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

  /** Takes a message out of its queue for good, and notes that in the work-log. */
  setAside(target: Target, send: Send, cause: string, at: number): void {
    const { message } = send;
    const subject = message.event === 'digest' ? undefined : message.subject;
    const entry = { target, at, cause, subject, about: aboutWhat(message) };
    this.db.transaction(() => {
      this.done(send);
      this.meta.set('setAside', [...(this.meta.get('setAside') ?? []), entry].slice(-SET_ASIDE_KEPT));
      this.pending.addLine(at, logLine(setAsideText(entry), at));
    });
  }

  setAsideSince(target: Target, since: number): SetAside[] {
    return (this.meta.get('setAside') ?? []).filter((one) => one.target === target && one.at >= since);
  }

  replace({ id }: Send, message: Message): void {
    this.db.run('UPDATE pending_sends SET message = ? WHERE id = ?', JSON.stringify(message), id);
  }

  count(): number {
    return this.db.get<{ n: number }>('SELECT count(*) AS n FROM pending_sends')?.n ?? 0;
  }
}

import { coveredBy, coverOf } from '../model/decision.js';
import { needsFixNow, type Channel } from '../model/finding.js';
import {
  baselineEnd,
  isBaseline,
  problemsOf,
  teamKeyOf,
  type Alert,
  type Notice,
  type Problem,
} from '../model/problem.js';
import type { Finding } from '../model/report.js';
import { findingLine } from '../report/work-log.js';
import { isAboutWork, isShared } from '../rules/traits.js';
import { parseStored, type Database } from './database.js';
import type { Meta } from './meta.js';
import type { Pending } from './pending.js';

interface Row {
  id: number;
  name: string;
  code: string;
  channel: Channel;
  label: string;
  agent: string | null;
  opened_at: number;
  closed_at: number | null;
  baseline: number;
  acknowledged: number;
  announced: number;
  findings: string;
  page?: string | null;
}

/** Distinguishes a problem from the others of its unit or check, and stays the same while it lasts. */
const nameOf = ({ unit, code, findings }: Problem): string =>
  unit ? `${unit.attempt} ${code}` : teamKeyOf(findings[0]);

const toAlert = (row: Row): Alert => ({
  id: row.id,
  code: row.code,
  subject: row.label,
  agent: row.agent ?? undefined,
  findings: parseStored(row.findings) as Alert['findings'],
  openedAt: row.opened_at,
  closedAt: row.closed_at ?? undefined,
  baseline: row.baseline === 1,
  acknowledged: row.acknowledged === 1,
  page: row.page ?? undefined,
});

/** Nobody is watching an alert that was acknowledged or is in the baseline, so a different failure needs its own. */
const isOutgrown = (row: Row, problem: Problem): boolean =>
  row.acknowledged + row.baseline > 0 &&
  !problem.acknowledged &&
  !problem.findings.every(coveredBy(coverOf(toAlert(row).findings)));

const SELECT = 'SELECT alerts.*, units.page FROM alerts LEFT JOIN units ON units.key = alerts.owner';

const OPEN_ON_TEAM = "closed_at IS NULL AND owner >= '/' AND owner < '0'";

/** The stored problems. Each opens once, is routed once, and closes once. */
export class Alerts {
  constructor(
    private readonly db: Database,
    private readonly meta: Meta,
    private readonly pending: Pending,
  ) {}

  /** Makes `problems` the open problems of `owner`. Returns the names of those that ended. Call it inside a transaction. */
  sync(owner: string, problems: readonly Problem[], now: number): string[] {
    const rows = new Map(
      this.db
        .all<Row>('SELECT * FROM alerts WHERE owner = ? AND closed_at IS NULL', owner)
        .map((row) => [row.name, row]),
    );
    // A stall that has turned into a FAIL has not been resolved: the new alert says all there is to say.
    const isSuperseded = problems.some((one) => one.unit && !rows.has(nameOf(one)) && needsFixNow(one.findings[0]));
    for (const problem of problems) {
      const row = rows.get(nameOf(problem));
      rows.delete(nameOf(problem));
      if (row && !isOutgrown(row, problem)) {
        this.#update(row, problem);
        continue;
      }
      if (row) this.#close(row, now, true);
      this.#open(owner, problem, now);
    }
    for (const row of rows.values()) this.#close(row, now, isSuperseded);
    return [...rows.keys()];
  }

  /** Passes each finding of the team's open problems through `change`. Call it inside a transaction. */
  updateTeam(change: (finding: Finding) => Finding): void {
    for (const row of this.db.all<Row>(`SELECT * FROM alerts WHERE ${OPEN_ON_TEAM}`))
      for (const problem of problemsOf({ findings: toAlert(row).findings.map(change) })) this.#update(row, problem);
  }

  /** Keeps the open alerts with these codes from being notified, because a store that was lost had notified them. */
  markNotified(owner: string, codes: readonly string[]): void {
    for (const { id, code } of this.db.all<Row>('SELECT * FROM alerts WHERE owner = ? AND closed_at IS NULL', owner)) {
      if (codes.includes(code) && this.db.run('DELETE FROM pending_notices WHERE alert = ?', id).changes > 0)
        this.db.run('UPDATE alerts SET announced = 1 WHERE id = ?', id);
    }
  }

  /** When the baseline ends. A team that has no record yet is met `now`. */
  baselineBefore(now: number): number {
    return baselineEnd(this.meta.get('firstMetAt') ?? now);
  }

  openIn(channel: Channel): Alert[] {
    return this.db
      .all<Row>(`${SELECT} WHERE channel = ? AND closed_at IS NULL ORDER BY alerts.id`, channel)
      .map(toAlert);
  }

  /** The open problems that belong to no unit. */
  ofTeam(): Alert[] {
    return this.db.all<Row>(`${SELECT} WHERE ${OPEN_ON_TEAM} ORDER BY alerts.id`).map(toAlert);
  }

  /** The latest alerts of one code, open or closed, and how many there have been. */
  latestOf(code: string, most: number): { alerts: Alert[]; total: number } {
    return {
      alerts: this.db.all<Row>(`${SELECT} WHERE code = ? ORDER BY alerts.id DESC LIMIT ?`, code, most).map(toAlert),
      total: this.db.get<{ n: number }>('SELECT count(*) AS n FROM alerts WHERE code = ?', code)?.n ?? 0,
    };
  }

  hasUnlogged(): boolean {
    return this.db.get('SELECT 1 FROM alerts WHERE NOT logged LIMIT 1') !== undefined;
  }

  /** The shared findings that the work-log has yet to count. Call it inside the transaction that adds their line. */
  takeUnlogged(): Alert[] {
    return this.db
      .all<Row>('UPDATE alerts SET logged = 1 WHERE NOT logged RETURNING *')
      .map(toAlert)
      .sort((a, b) => a.id - b.id);
  }

  /** The alerts that have opened or resolved, and that no message covers yet. */
  notices(): Notice[] {
    const sql = `SELECT alerts.*, units.page, event, at FROM pending_notices JOIN alerts ON alerts.id = alert
      LEFT JOIN units ON units.key = owner ORDER BY pending_notices.rowid`;
    return this.db
      .all<Row & Omit<Notice, 'alert'>>(sql)
      .map((row) => ({ alert: toAlert(row), event: row.event, at: row.at }));
  }

  /** Call it inside the transaction that queues the notice's message, if it gets one. */
  doneNotice({ alert, event }: Notice, announced: boolean): void {
    this.db.run('DELETE FROM pending_notices WHERE alert = ? AND event = ?', alert.id, event);
    if (announced) this.db.run('UPDATE alerts SET announced = 1 WHERE id = ?', alert.id);
  }

  #open(owner: string, problem: Problem, now: number): void {
    const { code, subject, agent, findings, since, acknowledged } = problem;
    const { channel } = findings[0];
    const baseline =
      isBaseline(since, this.baselineBefore(now)) ||
      (problem.unit !== undefined && isAboutWork({ code }) && isBaseline(since, this.meta.get('workReadFrom')));
    const { lastInsertRowid: id } = this.db.run(
      `INSERT INTO alerts (owner, name, code, channel, label, agent, opened_at, baseline, acknowledged, logged, findings)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      ...[owner, nameOf(problem), code, channel, subject, agent ?? null, now],
      ...[baseline, acknowledged, !isShared({ code })].map(Number),
      JSON.stringify(findings),
    );
    if (channel === 'team-status' && !baseline && !acknowledged) this.#notice(Number(id), 'opened', now);
    if (channel === 'work-log' && !isShared({ code })) this.pending.addLine(now, findingLine(problem, now));
    this.#queuePages(channel, code);
  }

  #update(row: Row, { findings, acknowledged }: Problem): void {
    const json = JSON.stringify(findings);
    if (json === row.findings) return;
    this.db.run('UPDATE alerts SET findings = ?, acknowledged = ? WHERE id = ?', json, Number(acknowledged), row.id);
    this.#queuePages(row.channel, row.code);
  }

  #close(row: Row, now: number, quietly: boolean): void {
    this.db.run('DELETE FROM pending_notices WHERE alert = ?', row.id);
    if (row.announced && !row.acknowledged && !quietly) this.#notice(row.id, 'resolved', now);
    this.db.run('UPDATE alerts SET closed_at = ? WHERE id = ?', now, row.id);
    this.#queuePages(row.channel, row.code);
  }

  #notice(id: number, event: Notice['event'], now: number): void {
    this.db.run('INSERT OR IGNORE INTO pending_notices VALUES (?, ?, ?)', id, event, now);
  }

  #queuePages(channel: Channel, code: string): void {
    if (channel === 'team-status') for (const page of ['status', 'index'] as const) this.pending.addPage(page);
    if (channel === 'wiki') this.pending.addPage('lesson', code);
  }
}

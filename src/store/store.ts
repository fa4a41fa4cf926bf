import { statePath, type Place } from '../config/places.js';
import { problemsOf, type TeamFinding } from '../model/problem.js';
import type { Finding } from '../model/report.js';
import { acknowledgedLine } from '../report/work-log.js';
import type { ClockJump } from '../util/time.js';
import { Acknowledgements } from './acknowledgements.js';
import { Alerts } from './alerts.js';
import { Database } from './database.js';
import { KeyValueTable } from './key-value-table.js';
import { Meta } from './meta.js';
import { Pending } from './pending.js';
import { Sends } from './sends.js';
import { makeStateFolder } from './state-folder.js';
import { Units } from './units.js';

export interface Gap {
  from: number;
  to: number;
  cause: 'stopped' | 'died' | 'asleep' | 'frozen';
}

const JUMPS_KEPT = 50;

export const storePath = (place: Place): string => statePath(place, 'a7sus4.db');

/** Everything that the auditor has on record. */
export class Store {
  readonly meta: Meta;
  readonly pending: Pending;
  readonly alerts: Alerts;
  readonly acknowledgements: Acknowledgements;
  readonly units: Units;
  readonly sends: Sends;

  constructor(readonly db: Database) {
    this.meta = new Meta(db);
    this.pending = new Pending(db);
    this.alerts = new Alerts(db, this.meta, this.pending);
    this.acknowledgements = new Acknowledgements(db);
    this.sends = new Sends(db, this.meta, this.pending);
    this.units = new Units(db, this.alerts, this.pending);
  }

  static open(place: Place): Store {
    makeStateFolder(place);
    return new Store(Database.open(storePath(place)));
  }

  /** Changes and creates nothing. Where there is no store, it is an empty one. */
  static read(place: Place): Store {
    return new Store(Database.read(storePath(place)));
  }

  table<Value>(name: string): KeyValueTable<Value> {
    return new KeyValueTable(this.db, name);
  }

  /** Makes `found` the open findings of one team check. Call it inside a transaction. */
  saveTeamFindings(check: string, found: readonly TeamFinding[], now: number): void {
    const findings = found.map((one) => ({ ...one, finding: this.acknowledgements.apply(one.finding) }));
    // No layout's name starts with a slash, so this is no unit's key.
    for (const key of this.alerts.sync(`/${check}`, problemsOf({ findings }), now)) this.acknowledgements.end(key);
  }

  /** Records that a person has seen these findings on the team. Call it inside a transaction. */
  acknowledge(findings: readonly Finding[], reason: string, now: number): void {
    this.acknowledgements.add(findings, reason, now);
    this.alerts.updateTeam(this.acknowledgements.apply);
    for (const problem of problemsOf({ findings })) this.pending.addLine(now, acknowledgedLine(problem, reason, now));
  }

  /** Since when this content has been seen at this path. */
  knownSince(path: string, hash: string): number | undefined {
    return this.db.get<{ since: number }>('SELECT since FROM sightings WHERE path = ? AND hash = ?', path, hash)?.since;
  }

  saveFirstSeen(path: string, hash: string, since: number): void {
    const sql =
      'INSERT INTO sightings VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET hash = excluded.hash, since = excluded.since WHERE hash <> excluded.hash';
    this.db.run(sql, path, hash, since);
  }

  saveJump({ from, to }: ClockJump): void {
    this.meta.set('jumps', [...(this.meta.get('jumps') ?? []), { from, to }].slice(-JUMPS_KEPT));
  }

  /** Returns false if a gap with this start was on record already, and has only been made longer. */
  saveGap({ from, to, cause }: Gap): boolean {
    const isNew = this.db.get('SELECT 1 FROM gaps WHERE from_at = ?', from) === undefined;
    this.db.run('INSERT OR REPLACE INTO gaps VALUES (?, ?, ?)', from, to, cause);
    return isNew;
  }

  /** The times since `since` when no monitor was watching. */
  gaps(since: number): Gap[] {
    return this.db.all(
      'SELECT from_at AS "from", to_at AS "to", cause FROM gaps WHERE to_at >= ? ORDER BY from_at',
      since,
    );
  }

  /** Differs from its last value when another connection has committed. */
  dataVersion(): number | undefined {
    return this.db.get<{ data_version: number }>('PRAGMA data_version')?.data_version;
  }

  close(): void {
    this.db.close();
  }
}

/** Runs `work`, which must not be asynchronous, and closes the store. */
export function using<Result>(store: Store, work: (store: Store) => Result): Result {
  try {
    return work(store);
  } finally {
    store.close();
  }
}

import { basename } from 'node:path';
import type { Place } from '../../config/places.js';
import { withDecision, type StoredDecision } from '../../model/decision.js';
import { baselineEnd } from '../../model/problem.js';
import type { Assessment } from '../../model/report.js';
import { isDamage, parseStored } from '../../store/database.js';
import type { Store } from '../../store/store.js';
import { messageOf } from '../../util/errors.js';
import { named } from '../../report/dashboard/names.js';
import type { Details, Ledger, Named } from '../../report/dashboard/types.js';
import { detailsOf, latestReview } from '../../web/shelves.js';
import { Follower } from './store-reader.js';

interface Row {
  key: string;
  ruling: string | null;
  assessment: string;
}

type Keyed = Assessment & { key: string };

export interface Reflection {
  /** While there is trouble, the last that could be read. */
  ledger: Ledger;
  pending: { page: number; notification: number };
  trouble?: string;
}

export const teamName = ({ root }: Place): string => basename(root) || root;

const troubleOf = (error: unknown): string =>
  isDamage(error)
    ? 'The store is damaged. Restore a backup, or run `a7sus4 watch`, which sets it aside and starts a new one.'
    : `The store cannot be read: ${messageOf(error)}`;

/** The record in memory. It is read again only when it has changed and someone asks, and then only new rows are parsed. */
export class StoreCache {
  /** Told, for each verdict that was reached since the first look, how many milliseconds after its claim it came. */
  onVerdict?: (latency: number) => void;

  readonly #follower: Follower;
  #rows?: Map<string, Row & { unit: Keyed }>;
  #readAt?: number;
  #last: Reflection;

  constructor(place: Place) {
    this.#follower = new Follower(place);
    this.#last = {
      ledger: { team: teamName(place), layouts: [], units: [], teamProblems: [] },
      pending: { page: 0, notification: 0 },
    };
  }

  changes(): number {
    return this.#follower.changes();
  }

  current(): Reflection {
    const changes = this.changes();
    if (changes === this.#readAt) return this.#last;
    try {
      this.#last = this.#follower.read((store) => this.#reflect(store));
      this.#readAt = changes;
    } catch (error) {
      this.#last = { ...this.#last, trouble: troubleOf(error) };
    }
    return this.#last;
  }

  detailsOf(unit: Named): Details {
    try {
      return this.#follower.read((store) => detailsOf(store, (unit as Named & Keyed).key));
    } catch (error) {
      this.#last = { ...this.#last, trouble: troubleOf(error) };
      this.#readAt = undefined;
      return { revisions: [] };
    }
  }

  trouble(): string | undefined {
    return this.#last.trouble;
  }

  close(): void {
    this.#follower.release();
  }

  #reflect(store: Store): Reflection {
    const firstMetAt = store.meta.get('firstMetAt');
    const before = this.#rows;
    const changed: Keyed[] = [];
    // Signals fill in with no new revision, so nothing but the row itself shows that it has changed.
    const rows = store.db.all<Row>('SELECT key, ruling, assessment FROM units').map((row) => {
      const known = before?.get(row.key);
      if (known?.assessment === row.assessment && known.ruling === row.ruling) return known;
      const ruling = row.ruling === null ? undefined : (parseStored(row.ruling) as StoredDecision);
      const unit = { ...withDecision(parseStored(row.assessment) as Assessment, ruling), key: row.key };
      changed.push(unit);
      return { ...row, unit };
    });
    const isSame = changed.length === 0 && rows.length === before?.size;
    const reflection = {
      ledger: {
        team: this.#last.ledger.team,
        layouts: store.meta.get('layouts') ?? [],
        units: isSame ? this.#last.ledger.units : named(rows.map(({ unit }) => unit)),
        teamProblems: store.alerts.ofTeam(),
        baselineBefore: firstMetAt === undefined ? undefined : baselineEnd(firstMetAt),
        review: latestReview(store),
      },
      pending: { page: store.pending.count(), notification: store.sends.count() },
    };
    if (before) for (const unit of changed) this.#time(store, unit, before.get(unit.key)?.unit, firstMetAt);
    this.#rows = new Map(rows.map((row) => [row.key, row]));
    return reflection;
  }

  #time(store: Store, unit: Keyed, was: Keyed | undefined, firstMetAt = Infinity): void {
    const claimedAt = Date.parse(unit.claimedAt ?? '');
    const wasJudged = was?.state === 'judged' && was.attempt === unit.attempt;
    if (unit.state !== 'judged' || wasJudged || !(claimedAt >= firstMetAt)) return;
    const verdict = store.units
      .revisions(unit.key)
      .find(({ attempt, state, decision }) => attempt === unit.attempt && state === 'judged' && !decision);
    if (verdict) this.onVerdict?.(Math.max(0, Date.parse(verdict.at) - claimedAt));
  }
}

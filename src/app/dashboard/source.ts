import { basename } from 'node:path';
import type { Place } from '../../config/places.js';
import { adviceOn } from '../../store/advice.js';
import { baselineEnd, problemsOf } from '../../model/problem.js';
import type { Assessment, Report } from '../../model/report.js';
import type { Block } from '../../report/blocks.js';
import { withNames } from '../../report/dashboard/names.js';
import type { MonitorStatus, NamedUnit, DashboardSnapshot, TeamData } from '../../report/dashboard/types.js';
import type { UnitDetails } from '../../report/unit-page.js';
import { isDamage } from '../../store/database.js';
import { liveness } from '../../store/heartbeat.js';
import type { Store } from '../../store/store.js';
import { groupBy } from '../../util/collections.js';
import { messageOf, Refusal } from '../../util/errors.js';
import { StoreReader } from './store-reader.js';
import { UnitCache } from './unit-cache.js';

export interface StoreState {
  /** While there is trouble, the last that could be read. */
  data: TeamData;
  pending: { page: number; notification: number };
  /** Why the store cannot be read. */
  trouble?: string;
}

const latestReview = (store: Store): Block[] | undefined => store.table<Block[]>('reviews').get('latest');

const detailsOf = (store: Store, key: string | undefined): UnitDetails =>
  key === undefined ? { revisions: [] } : { revisions: store.units.revisions(key), advice: adviceOn(store, key) };

const describeError = (error: unknown): string =>
  isDamage(error)
    ? 'The store is damaged. Restore a backup, or run `a7sus4 watch`, which sets it aside and starts a new one.'
    : `The store cannot be read: ${messageOf(error)}`;

/** A report carries no keys, so its units are matched to the store by id, and by brief where an id is shared. */
function keyFinder(store: Store): (unit: Assessment) => string | undefined {
  const nameOf = ({ layout, id }: Assessment): string => `${layout}:${id}`;
  const recorded = groupBy(store.units.all(), ({ judgment }) => nameOf(judgment.assessment));
  return (unit) =>
    recorded
      .get(nameOf(unit))
      ?.find(({ judgment }, _, all) => all.length === 1 || judgment.assessment.brief === unit.brief)?.key;
}

/** All that the dashboard reads of a team. It opens nothing until it is asked, and never writes. */
export class DashboardSource {
  readonly team: string;
  /** What a command needs in order to find this team from any folder. */
  readonly flags: string[];
  /** Called for each verdict reached since the first read, with the milliseconds from its claim. */
  onVerdict?: (latency: number) => void;

  readonly #place: Place;
  readonly #reader: StoreReader;
  readonly #units = new UnitCache((latency) => this.onVerdict?.(latency));
  #loadedAt?: number;
  #state: StoreState;

  constructor(place: Place) {
    const { root, home } = place;
    this.team = basename(root) || root;
    this.flags = ['--root', root, ...(home === root ? [] : ['--home', home])];
    this.#place = place;
    this.#reader = new StoreReader(place);
    this.#state = {
      data: { team: this.team, layouts: [], units: [], teamProblems: [] },
      pending: { page: 0, notification: 0 },
    };
  }

  /** A number that grows whenever the store may have changed. */
  changes(): number {
    return this.#reader.changes();
  }

  /** The store's contents, which are read again only when they may have changed. */
  current(): StoreState {
    const changes = this.changes();
    if (changes !== this.#loadedAt) {
      this.#loadedAt = changes;
      this.#state = this.#tryRead((store) => this.#load(store)) ?? this.#state;
    }
    return this.#state;
  }

  detailsOf(unit: NamedUnit): UnitDetails {
    return this.#tryRead((store) => detailsOf(store, unit.key)) ?? { revisions: [] };
  }

  /** Why the last read failed, if it did. */
  trouble(): string | undefined {
    return this.#state.trouble;
  }

  monitor(now: number): MonitorStatus {
    try {
      const { alive, heartbeatAt, reason } = liveness(this.#place, now);
      return { alive, heartbeatAt, reason };
    } catch (error) {
      return { alive: false, heartbeatAt: null, reason: `Its lock cannot be read: ${messageOf(error)}.` };
    }
  }

  /** A report with what the store has on its units, for an HTML file. `scope` says in words how it was filtered. */
  snapshot(report: Report, now: number, scope?: string): DashboardSnapshot {
    const units = withNames(report.units);
    const teamProblems = problemsOf({ findings: report.findings });
    try {
      return this.#reader.read((store) => {
        const keyOf = keyFinder(store);
        // A review covers the whole team, so it would show what the filter left out.
        const review = scope === undefined ? latestReview(store) : undefined;
        const data = { team: this.team, layouts: report.layouts, units, teamProblems, review };
        return { data, details: units.map((unit) => detailsOf(store, keyOf(unit))), now, scope };
      });
    } catch (error) {
      throw isDamage(error) ? new Refusal(describeError(error)) : error;
    } finally {
      this.close();
    }
  }

  /** Closes the connection to the store. The next read opens one again. */
  close(): void {
    this.#reader.release();
  }

  #tryRead<Result>(work: (store: Store) => Result): Result | undefined {
    try {
      return this.#reader.read(work);
    } catch (error) {
      this.#state = { ...this.#state, trouble: describeError(error) };
      this.#loadedAt = undefined;
      return undefined;
    }
  }

  #load(store: Store): StoreState {
    const firstMetAt = store.meta.get('firstMetAt');
    return {
      data: {
        team: this.team,
        layouts: store.meta.get('layouts') ?? [],
        units: this.#units.refresh(store, firstMetAt),
        teamProblems: store.alerts.ofTeam(),
        baselineBefore: firstMetAt === undefined ? undefined : baselineEnd(firstMetAt),
        review: latestReview(store),
      },
      pending: { page: store.pending.count(), notification: store.sends.count() },
    };
  }
}

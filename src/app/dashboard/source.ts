import { basename } from 'node:path';
import type { Place } from '../../config/places.js';
import { baselineEnd } from '../../model/problem.js';
import type { CommandTemplate } from '../../report/commands.js';
import type { MonitorStatus, NamedUnit, StoredReview, TeamData } from '../../report/dashboard/types.js';
import type { UnitDetails } from '../../report/unit-page.js';
import { isDamage } from '../../store/database.js';
import { liveness } from '../../store/heartbeat.js';
import { reviewOn } from '../../store/reviews.js';
import type { Store } from '../../store/store.js';
import { detailsOf } from '../../store/unit-details.js';
import { messageOf } from '../../util/errors.js';
import { commandTemplateOf } from '../../workspace/command-template.js';
import { StoreReader } from './store-reader.js';
import { UnitCache } from './unit-cache.js';

export interface StoreState {
  /** While there is trouble, the last that could be read. */
  data: TeamData;
  pending: { page: number; notification: number };
  /** Why the store cannot be read. */
  trouble?: string;
}

export const teamNameOf = ({ root }: Place): string => basename(root) || root;

const describeError = (error: unknown): string =>
  isDamage(error)
    ? 'The store is damaged. Restore a backup, or run `a7sus4 watch`, which sets it aside and starts a new one.'
    : `The store cannot be read: ${messageOf(error)}`;

/** All that the dashboard reads of a team. It opens nothing until it is asked, and never writes. */
export class DashboardSource {
  readonly team: string;
  readonly commandTemplate: CommandTemplate;
  /** Called for each verdict reached since the first read, with the milliseconds from its claim. */
  onVerdict?: (latency: number) => void;

  readonly #place: Place;
  readonly #reader: StoreReader;
  readonly #units = new UnitCache((latency) => this.onVerdict?.(latency));
  #loadedAt?: number;
  #state: StoreState;

  constructor(place: Place) {
    this.team = teamNameOf(place);
    this.commandTemplate = commandTemplateOf(place);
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

  reviewOn(day?: string): StoredReview | undefined {
    return this.#tryRead((store) => reviewOn(store, day));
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
      },
      pending: { page: store.pending.count(), notification: store.sends.count() },
    };
  }
}

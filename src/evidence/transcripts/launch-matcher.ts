import type { Layout } from '../../layouts/layout.js';
import type { Launch, LaunchOutcome, Turn, FileWrite } from '../../model/launch.js';
import { MultiMap } from '../../util/collections.js';
import type { Unit } from '../../model/unit.js';
import { fold } from '../../util/words.js';
import { nameDigest, namesOfUnit } from './name-digests.js';

/** What a launch did, the work of its subagents included. */
export type Activity = Pick<Launch, 'writes' | 'unlisted' | 'unknown' | 'waits' | 'endsWaiting' | 'endedOn'>;

const only = <One>(all: readonly One[]): One | undefined => (all.length === 1 ? all[0] : undefined);

/** Matches launches to units, and classifies what each launch did. */
export class LaunchMatcher {
  readonly #byName = new MultiMap<string, Unit>();
  readonly #byBrief = new Map<string, Unit>();

  constructor(
    units: Iterable<Unit>,
    private readonly layouts: readonly Layout[],
  ) {
    for (const unit of units) {
      for (const name of namesOfUnit(unit)) this.#byName.add(name, unit);
      this.#byBrief.set(fold(unit.brief.path), unit);
    }
  }

  /** The one unit of this agent's that the prompt names, or else that the launch opened. */
  unitOf({ named, opened, ordered }: Turn, agent: string | undefined, isHeadless: boolean): Unit | undefined {
    if (ordered) return this.#byBrief.get(fold(ordered.brief)) ?? only([...this.#byName.get(nameDigest(ordered.unit))]);
    const among = (names: readonly string[]): Unit[] => [
      ...new Set(names.flatMap((name) => [...this.#byName.get(name)])),
    ];
    // With no known agent, only a headless prompt counts: a person may ask about any unit.
    if (agent === undefined) return isHeadless ? only(among(named)) : undefined;
    const own = (names: readonly string[]): Unit[] =>
      among(names).filter((unit) => fold(unit.agent ?? '') === fold(agent));
    const [prompted, read] = [own(named), own(opened)];
    return only(prompted) ?? only(prompted.length > 0 ? prompted.filter((unit) => read.includes(unit)) : read);
  }

  outcomeOf(activity: Activity, agent: string | undefined, isRunning: boolean): LaunchOutcome {
    const { writes, unlisted, unknown, waits, endsWaiting, endedOn } = activity;
    if (unlisted > 0 || (writes.length > 0 && !this.#onlyPassesAlong(writes, agent))) return 'changed';
    if (isRunning) return 'running';
    if (unknown > 0) return 'unknown';
    if (writes.length > 0) return 'passed-along';
    if (endedOn) return 'error';
    return waits > 0 || endsWaiting ? 'waited' : 'nothing';
  }

  /** Whether it only set fields, moved briefs and filed briefs for others, at most one of them outside a plan. */
  #onlyPassesAlong(writes: readonly FileWrite[], agent: string | undefined): boolean {
    const unplanned = new Set<string>();
    const isFiling = ({ path, kind, addressees }: FileWrite): boolean => {
      const unit = this.#byBrief.get(fold(path));
      const isNew = kind === 'created' || (kind === 'written' && addressees === undefined);
      if (unit?.step === undefined) unplanned.add(path);
      return isNew && !unit?.plan && (agent === undefined || fold(unit?.agent ?? '') !== fold(agent));
    };
    const isBookkeeping = (write: FileWrite): boolean =>
      this.#isBrief(write.path) && (write.kind === 'fields' || write.kind === 'moved' || isFiling(write));
    return writes.every(isBookkeeping) && unplanned.size <= 1;
  }

  #isBrief(path: string): boolean {
    return this.layouts.some(({ rules }) =>
      rules.some(({ role, patterns }) => role === 'brief' && patterns.some(({ match }) => match(path))),
    );
  }
}

import { posix } from 'node:path';
import { holdingOf, type HeldUnit } from '../model/holding.js';
import type { Peers, Unit, UnitSummary } from '../model/unit.js';
import { MultiMap } from '../util/collections.js';
import { fold } from '../util/words.js';
import { overlaps } from './overlaps.js';
import { RestingUnits, type RestingUnit } from './resting.js';

const UNTIDY = /^$|\\|\/\/|(?:^|\/)\./;
const pathKey = (path: string): string => fold(UNTIDY.test(path) ? posix.normalize(path.replaceAll('\\', '/')) : path);
const isSame = (a: string | undefined, b: string | undefined): boolean =>
  a !== undefined && b !== undefined && fold(a) === fold(b);

const heldPaths = ({ deliverables, dispatchedAt, agent, started, statusReports }: Unit): string[] =>
  dispatchedAt === undefined || agent === undefined || !(started || statusReports.length > 0)
    ? []
    : deliverables.filter(({ source, path }) => source === 'declared' && !/\*|\/$/.test(path)).map(({ path }) => path);

const askedPaths = ({ deliverables }: Unit): string[] =>
  deliverables.filter(({ source }) => source === 'prose').map(({ path }) => pathKey(path));

const refersTo = ({ after, reviews, goal }: Unit): string[] => [
  ...after,
  ...reviews,
  ...(goal === undefined ? [] : [goal]),
];

/** All of a team's units, and how they affect one another. */
export class UnitIndex {
  /** Those that are not resting. */
  readonly loaded = new Map<string, Unit>();
  readonly #byId = new MultiMap<string, Unit>();
  readonly #byAgent = new MultiMap<string, Unit>();
  readonly #byFolder = new MultiMap<string, Unit>();
  readonly #referrers = new MultiMap<string, Unit>();
  readonly #holders = new MultiMap<string, Unit>();
  /** By the name of a file that a unit's brief has removed, and of one that its prose asks for. */
  readonly #removers = new MultiMap<string, Unit>();
  readonly #askers = new MultiMap<string, Unit>();
  readonly #rivals = new Map<string, Map<string, Unit>>();

  constructor(
    private readonly stallAfter: number,
    private readonly resting: RestingUnits,
    private readonly wake: (keys: string[]) => void,
  ) {}

  get size(): number {
    return this.loaded.size + this.resting.byKey.size;
  }

  has(key: string): boolean {
    return this.loaded.has(key) || this.resting.byKey.has(key);
  }

  get(key: string): Unit | undefined {
    if (this.resting.byKey.has(key)) this.wake([key]);
    return this.loaded.get(key);
  }

  /** In a monitor this reads the files of every unit that has ended, so prefer `summaries` or `ofLayout`. */
  all(): Unit[] {
    this.wake([...this.resting.byKey.keys()]);
    return [...this.loaded.values()];
  }

  ofLayout(name: string): Unit[] {
    return this.summaries().flatMap(({ key, layout }) => (layout === name ? (this.get(key) ?? []) : []));
  }

  summaries(): UnitSummary[] {
    return [...this.loaded.values(), ...this.resting.byKey.values()];
  }

  keysWithId(id: string): string[] {
    return [...this.#withId(id), ...this.resting.byId.get(fold(id))].map(({ key }) => key);
  }

  holdings(): HeldUnit[] {
    const loaded = Array.from(this.loaded.values(), (unit) => ({ key: unit.key, holding: holdingOf(unit) }));
    return [...loaded, ...this.resting.byKey.values()];
  }

  ofAgent(agent: string): HeldUnit[] {
    const loaded = Array.from(this.#byAgent.get(fold(agent)), (unit) => ({ key: unit.key, holding: holdingOf(unit) }));
    return [...loaded, ...this.resting.byAgent.get(fold(agent))];
  }

  /** The unit whose folder most closely holds the path. */
  folderOwner(path: string): Unit | undefined {
    for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder)) {
      const [owner] = this.#byFolder.get(folder);
      if (owner) return owner;
    }
    return undefined;
  }

  /** Whether some unit holds this very path as an artifact. */
  isDeclared(path: string): boolean {
    return this.#holders.count(pathKey(path)) + this.resting.byHeldPath.count(pathKey(path)) > 0;
  }

  /** Whether another unit's prose asks for this very file. */
  isAskedFor(path: string, except: Unit): boolean {
    const whole = `/${pathKey(path)}`;
    const asks = ({ deliverables }: Unit): boolean =>
      deliverables.some((one) => whole.endsWith(`/${pathKey(one.path)}`));
    const name = posix.basename(whole);
    return (
      [...this.#askers.get(name)].some((unit) => unit !== except && asks(unit)) ||
      [...this.resting.byAskedName.get(name)].some((unit) => unit.asks?.some((asked) => whole.endsWith(`/${asked}`)))
    );
  }

  /** Another unit whose brief has this file deleted or renamed. */
  removerOf(path: string, except: Unit): Unit | undefined {
    const asked = `/${pathKey(path)}`;
    const isIt = (removed: string): boolean =>
      asked.endsWith(`/${pathKey(removed)}`) || `/${pathKey(removed)}`.endsWith(asked);
    return [...this.#removers.get(posix.basename(asked))].find((unit) => unit !== except && unit.removes.some(isIt));
  }

  /** Whether no other unit affects this one, nor it any. */
  standsAlone(unit: Unit): boolean {
    const pointsOut =
      refersTo(unit).length + unit.removes.length > 0 || (unit.next ?? unit.plan ?? unit.folder) !== undefined;
    return (
      !pointsOut &&
      this.#referrers.count(fold(unit.id)) === 0 &&
      heldPaths(unit).every((path) => this.#holders.count(pathKey(path)) === 1) &&
      askedPaths(unit).every((path) => this.#removers.count(posix.basename(path)) === 0)
    );
  }

  /** Keeps only the summary of a unit that stands alone. */
  rest(unit: Unit, stamps: number[], keys: string[]): RestingUnit {
    const { key, id, layout, agent, attempt, round, branch, files, changedAt } = unit;
    const some = (list: string[]): string[] | undefined => (list.length > 0 ? list.slice() : undefined);
    const resting: RestingUnit = {
      key,
      id,
      layout,
      agent,
      attempt,
      round,
      branch,
      brief: { path: unit.brief.path },
      holding: holdingOf(unit),
      files,
      changedAt,
      stamps,
      aliases: some(keys.filter((other) => other !== fold(id))),
      holds: some(heldPaths(unit).map(pathKey)),
      asks: some(askedPaths(unit)),
    };
    this.#index('delete', unit);
    this.loaded.delete(key);
    this.resting.add(resting);
    return resting;
  }

  /** The resting units that this one affects. */
  restingPeersOf(unit: Unit): RestingUnit[] {
    const { byId, byHeldPath, byAskedName, byKey } = this.resting;
    if (byKey.size === 0) return [];
    return [
      ...refersTo(unit).flatMap((id) => [...byId.get(fold(id))]),
      ...heldPaths(unit).flatMap((path) => [...byHeldPath.get(pathKey(path))]),
      ...unit.removes.flatMap((path) => [...byAskedName.get(posix.basename(pathKey(path)))]),
    ];
  }

  /** Sets or, given no unit, removes each key. Returns those keys, and the keys of the units that this affects. */
  update(changes: ReadonlyMap<string, Unit | undefined>): Set<string> {
    const moved: Unit[] = [];
    for (const [key, unit] of changes) {
      const old = this.loaded.get(key);
      if (old) this.#index('delete', old);
      if (unit) this.#index('add', unit);
      if (unit) this.loaded.set(key, unit);
      else this.loaded.delete(key);
      if (old) moved.push(old);
      if (unit) moved.push(unit);
    }

    const affected = new Set(changes.keys());
    const spread = (index: MultiMap<string, Unit>, keys: string[]): void => {
      for (const key of new Set(keys)) for (const unit of index.get(key)) affected.add(unit.key);
    };
    spread(
      this.#byId,
      moved.flatMap(({ after }) => after.map(fold)),
    );
    spread(
      this.#referrers,
      moved.map(({ id }) => fold(id)),
    );
    spread(
      this.#askers,
      moved.flatMap(({ removes }) => removes.map((path) => posix.basename(pathKey(path)))),
    );
    for (const path of new Set(moved.flatMap(heldPaths).map(pathKey))) {
      const isShared = this.#holders.count(path) > 1;
      if (!isShared && !this.#rivals.has(path)) continue;
      const before = this.#rivals.get(path) ?? new Map<string, Unit>();
      const after = isShared ? overlaps(this.#holders.get(path), this.stallAfter) : new Map<string, Unit>();
      for (const key of [...before.keys(), ...after.keys()]) if (before.get(key) !== after.get(key)) affected.add(key);
      if (after.size > 0) this.#rivals.set(path, after);
      else this.#rivals.delete(path);
    }
    return affected;
  }

  peersOf(unit: Unit): Peers {
    const follows = (other: Unit): boolean =>
      other.after.some((id) => isSame(id, unit.id)) && (other.agent === undefined || isSame(other.agent, unit.next));
    const goal = unit.goal === undefined ? undefined : this.#withId(unit.goal).find(({ plan }) => plan);
    const role = goal?.plan?.[(unit.step ?? 0) - 1]?.to;
    return {
      followed: unit.next !== undefined && [...this.#referrers.get(fold(unit.id))].some(follows),
      rivals: (this.#rivals.size > 0 ? heldPaths(unit) : []).flatMap((path) => {
        const rival = this.#rivals.get(pathKey(path))?.get(unit.key);
        return rival ? [{ path, id: rival.id, agent: rival.agent ?? '' }] : [];
      }),
      ownWork: unit.reviews.filter((id) =>
        this.#withId(id).some((other) => other !== unit && isSame(other.agent, unit.agent)),
      ),
      plannedFor: goal && role !== undefined ? { agent: role, brief: goal.brief.path } : undefined,
    };
  }

  #withId(id: string): Unit[] {
    return [...this.#byId.get(fold(id))];
  }

  #index(action: 'add' | 'delete', unit: Unit): void {
    this.#byId[action](fold(unit.id), unit);
    if (unit.agent !== undefined) this.#byAgent[action](fold(unit.agent), unit);
    if (unit.folder !== undefined) this.#byFolder[action](unit.folder, unit);
    for (const id of refersTo(unit)) this.#referrers[action](fold(id), unit);
    for (const path of heldPaths(unit)) this.#holders[action](pathKey(path), unit);
    for (const path of unit.removes) this.#removers[action](posix.basename(pathKey(path)), unit);
    for (const path of askedPaths(unit)) this.#askers[action](posix.basename(path), unit);
  }
}

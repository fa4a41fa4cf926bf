import { join } from 'node:path';
import { CONFIG_NAMES, ownPaths, type Place } from '../config/places.js';
import type { Config } from '../config/schema.js';
import { patternsOf, type Layout } from '../layouts/layout.js';
import { leadsTo } from '../layouts/pattern.js';
import type { Unit, Unreadable } from '../model/unit.js';
import type { KeyValueTable } from '../store/key-value-table.js';
import type { Store } from '../store/store.js';
import { WORTH_CACHING, type Cache, type CacheEntry } from '../util/cache.js';
import { digest } from '../util/digest.js';
import { isRacy } from '../util/file-stamp.js';
import { MTIME_SLACK } from '../util/time.js';
import { forEachYielding, type Progress } from '../util/yield.js';
import { DependencyIndex, type Dependency } from './dependency-index.js';
import { Disk } from './disk.js';
import { FileIndex, type DateFile } from './file-index.js';
import { chooseLayouts, hasItsFolders, type ChosenLayouts } from './layouts.js';
import { RestingUnits, type RestingUnit } from './resting.js';
import { UnitIndex } from './unit-index.js';

export interface RefreshOptions {
  /** `all` lists the layouts' folders and checks every file; `names` only notices files that came or went. */
  scan?: 'all' | 'names';
  /** Where something may have happened. What happened does not matter, only what is there now. */
  paths?: readonly string[];
  progress?: Progress;
}

/** With dependencies, a late file at one of them could still improve its verdict. */
type StoredUnit = RestingUnit & { dependsOn?: readonly Dependency[] };

/** A team's files and the units that they make up, kept up to date piece by piece. */
export class Workspace {
  readonly disk: Disk;
  readonly chosen: ChosenLayouts;
  readonly dependencies = new DependencyIndex();
  readonly #files: FileIndex;
  readonly #units: UnitIndex;
  readonly #resting = new RestingUnits();
  readonly #changed = new Set<string>();
  /** For each id that several units share, their keys. */
  readonly #sharedIds = new Map<string, string[]>();
  /** Units whose files were too new for their stamps to be trusted, and when to read each once more. */
  readonly #readAgainAt = new Map<string, number>();
  #stored?: { table: KeyValueTable<StoredUnit>; mayRest: boolean };
  readonly #cache?: Cache;

  constructor(
    readonly place: Place,
    readonly config: Config,
    { onlyLayout, dateFile, cache }: { onlyLayout?: string; dateFile?: DateFile; cache?: Cache } = {},
  ) {
    this.#cache = cache;
    this.disk = new Disk(place.root, config.allow, ownPaths(place, config.channels));
    this.disk.folders.areTimesTrue = config.poll === undefined;
    this.chosen = chooseLayouts(place, config, this.disk, onlyLayout);
    this.#files = new FileIndex(this.disk, this.chosen.layouts, this.#resting, dateFile);
    this.#units = new UnitIndex(config.stallAfter, this.#resting, (keys) => this.invalidate(keys));
  }

  get files(): Omit<FileIndex, 'scan' | 'refresh' | 'release' | 'wake' | 'takeWoken'> {
    return this.#files;
  }

  get units(): Omit<UnitIndex, 'update' | 'loaded' | 'rest' | 'standsAlone' | 'restingPeersOf'> {
    return this.#units;
  }

  /** The layouts in use: all that were named, or of the built-in ones those that fit. */
  layouts(): Layout[] {
    const fits = (layout: Layout): boolean =>
      Boolean(this.#files.assemblers.get(layout)?.hasBriefs) ||
      hasItsFolders(layout, this.disk) ||
      // A wildcard leads to any folder, so only one that the layout names is a sign of it.
      this.#files.unreadableFolders.some(({ path }) =>
        patternsOf(layout).some((pattern) => pattern.folders[0]?.literal && leadsTo(pattern, path)),
      );
    return this.chosen.layouts.filter((layout) => !this.chosen.detecting || fits(layout));
  }

  layoutOf(unit: Unit): Layout {
    const layout = this.chosen.layouts.find(({ name }) => name === unit.layout);
    if (!layout) throw new Error(`there is no layout "${unit.layout}"`);
    return layout;
  }

  unreadableFoldersOf(layout: Layout): Unreadable[] {
    return this.#files.unreadableFolders.filter(({ path }) =>
      patternsOf(layout).some((pattern) => leadsTo(pattern, path)),
    );
  }

  /**
   * Brings the files and units up to date. Returns the keys of the units that may have changed, come or gone since
   * each was last recorded. That set stays current: `invalidate` adds to it, and `markRecorded` takes from it.
   */
  async refresh({ scan, paths = [], progress }: RefreshOptions, now = -Infinity): Promise<ReadonlySet<string>> {
    const [files, changed] = [this.#files, [] as string[][]];
    this.disk.assertMounted();
    const cached = this.#units.size === 0 ? this.cacheEntry<RestingUnit[]>('units', this.place.root) : undefined;
    for (const unit of cached?.read() ?? []) this.#resting.add(unit);
    if (scan) {
      this.disk.clearCache();
      const unreadableBefore = JSON.stringify(files.unreadableFolders);
      await files.scan(scan, progress);
      this.disk.assertMounted();
      if (unreadableBefore !== JSON.stringify(files.unreadableFolders)) changed.push([...this.#units.loaded.keys()]);
      if (scan === 'all') changed.push(this.dependencies.outdatedUnits(this.disk));
    }
    if (!scan || paths.length > 0) this.disk.noteChanges(paths);
    await forEachYielding(paths, (path) => {
      files.refresh(path);
      changed.push(this.dependencies.unitsOnPath(path));
    });
    changed.push([...this.#readAgainAt].filter(([, at]) => at <= now).map(([key]) => key));
    this.invalidate(changed.flat());
    if (cached) this.#cacheUnits(cached);
    return this.#changed;
  }

  /** Reads these files of the layouts again if they have changed. */
  reread(paths: readonly string[]): void {
    for (const path of paths) this.#files.refresh(path);
    this.#reassemble();
  }

  /** Counts these units as changed. */
  invalidate(keys: Iterable<string>): void {
    for (const key of keys) {
      this.#changed.add(key);
      const resting = this.#resting.byKey.get(key);
      if (resting) this.#files.wake(resting);
    }
    this.#reassemble();
  }

  /**
   * Ties the workspace to the store that its units are recorded in. Given the version of the rules, as a monitor does,
   * it lets units rest, and takes over those that rested under the same rules and settings.
   */
  attach(store: Store, rulesVersion?: string): void {
    const table = store.table<StoredUnit>('resting');
    this.#stored = { table, mayRest: rulesVersion !== undefined };
    if (rulesVersion === undefined) return;
    const version = digest(JSON.stringify([rulesVersion, this.place.root, ...this.#settings]));
    store.db.transaction(() => {
      if (store.meta.get('restingBasis') !== version) table.clear();
      store.meta.set('restingBasis', version);
    });
    for (const unit of table.values()) {
      this.#resting.add(unit);
      if (unit.dependsOn) this.dependencies.set(unit.key, unit.dependsOn);
    }
  }

  /** Call it in the transaction that records the unit. `hasEnded` says that time alone will not change its state. */
  markRecorded(key: string, dependsOn: readonly Dependency[] | undefined, hasEnded: boolean, now: number): void {
    this.#changed.delete(key);
    this.#readAgainAt.delete(key);
    this.dependencies.set(key, dependsOn);
    const unit = hasEnded && this.#stored?.mayRest ? this.#units.loaded.get(key) : undefined;
    const resting = unit && this.#rest(unit, dependsOn ?? []);
    if (resting === 'too new') this.#readAgainAt.set(key, now + MTIME_SLACK);
    if (typeof resting === 'object') this.#stored?.table.set(key, { ...resting, dependsOn });
    else this.#stored?.table.delete(key);
  }

  /** Keeps only the summary of a unit that is not likely to be needed again. */
  release(key: string): void {
    const unit = this.#units.loaded.get(key);
    if (unit) this.#rest(unit, []);
  }

  /** The files and folders in which any change to the units would show. */
  get watchedPaths(): string[] {
    const { place, disk, chosen } = this;
    const own = [...new Set(this.#files.scannedFolders()), ...this.#files.paths()].map((path) => disk.absolute(path));
    return [
      ...own,
      ...chosen.sources,
      ...CONFIG_NAMES.flatMap((name) => [place.root, place.home].map((folder) => join(folder, name))),
    ];
  }

  /** For what is worked out from these settings and from `basis`. Nothing, unless the workspace was given a cache. */
  cacheEntry<Value>(name: string, basis: unknown): CacheEntry<Value> | undefined {
    return this.#cache?.entry(name, [basis, this.#settings]);
  }

  get #settings(): unknown[] {
    return [this.config, this.chosen.layouts.map(({ spec, filled }) => [spec, filled])];
  }

  /** Nothing is being judged yet, so even open units may rest: whatever needs one wakes it. */
  #cacheUnits(cached: CacheEntry<RestingUnit[]>): void {
    const rested = [...this.#units.loaded.values()].filter((unit) => typeof this.#rest(unit, []) === 'object');
    if (rested.length >= WORTH_CACHING) cached.write([...this.#resting.byKey.values()]);
  }

  /** A unit may rest if only its own files, and single paths that it depends on, can matter to it. */
  #rest(unit: Unit, dependsOn: readonly Dependency[]): RestingUnit | 'too new' | undefined {
    // A board is judged as a whole, and transcripts are matched against every unit.
    const isNeeded =
      this.config.logs.paths.length > 0 || this.chosen.layouts.some(({ name, idle }) => idle && name === unit.layout);
    if (isNeeded || dependsOn.some(({ on }) => on === 'tree' || on === 'anything') || !this.#units.standsAlone(unit))
      return undefined;
    if (dependsOn.some((one) => one.on === 'path' && one.mtime !== undefined && isRacy(one.mtime))) return 'too new';
    const released = this.#files.release(unit);
    return typeof released === 'object' ? this.#units.rest(unit, released.stamps, released.keys) : released;
  }

  /** Brings the units up to date with the files, and with the resting units that this wakes. */
  #reassemble(): void {
    for (;;) {
      const changes = new Map<string, Unit | undefined>();
      for (const [layout, assembler] of this.#files.assemblers) {
        for (const id of assembler.takeTouched()) {
          const name = `${layout.name}:${id}`;
          const units = assembler.unitsOf(id);
          for (const key of this.#sharedIds.get(name) ?? [name])
            if (this.#units.loaded.has(key)) changes.set(key, undefined);
          for (const unit of units) changes.set(unit.key, unit);
          const keys = units.map(({ key }) => key);
          if (keys.length > 1) this.#sharedIds.set(name, keys);
          else this.#sharedIds.delete(name);
        }
      }
      for (const key of this.#files.takeWoken()) this.#changed.add(key);
      if (changes.size === 0) return;
      for (const key of this.#units.update(changes)) this.#changed.add(key);
      for (const unit of changes.values())
        for (const peer of unit ? this.#units.restingPeersOf(unit) : []) this.#files.wake(peer);
    }
  }
}

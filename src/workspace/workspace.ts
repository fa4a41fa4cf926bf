import { ownPaths, statePath, type Place } from '../config/places.js';
import type { Config } from '../config/schema.js';
import { withBriefTimes } from '../evidence/files/brief-times.js';
import { DeliverableLocator, type Dependencies, type Lookup, type Surroundings } from '../evidence/files/locator.js';
import { NameIndex } from '../evidence/files/name-index.js';
import { GitHistory } from '../evidence/git/history.js';
import { lastWordOn } from '../evidence/hooks/attribution.js';
import { Receipts } from '../evidence/hooks/receipts.js';
import { launchesIn } from '../evidence/transcripts/launches.js';
import { receiptsOf } from '../evidence/transcripts/receipts.js';
import { Transcripts, type TranscriptScan } from '../evidence/transcripts/transcripts.js';
import { deliverablesToCheck, settleAttempt } from '../judge/attempt.js';
import { freshFrom, type Situation } from '../judge/dispatch.js';
import type { Snapshot } from '../judge/snapshot.js';
import { patternsOf, type Layout } from '../layouts/layout.js';
import { leadsTo } from '../layouts/pattern.js';
import type { Receipt } from '../model/receipt.js';
import { hasDemands } from '../model/requirements.js';
import type { Unit, Unreadable } from '../model/unit.js';
import { isRacy } from '../util/file-stamp.js';
import { fold } from '../util/words.js';
import { forEachYielding, type Progress } from '../util/yield.js';
import { DependencyIndex } from './dependency-index.js';
import { Disk } from './disk.js';
import { FileIndex } from './file-index.js';
import { chooseLayouts, hasItsFolders, type Chosen } from './layouts.js';
import type { Rested } from './resting.js';
import { UnitIndex } from './unit-index.js';

/** What the record knows that bears on a unit. */
export type Recollection = Pick<Snapshot, 'prior' | 'scanContext'> & Pick<Lookup, 'knownSince'>;

/** A team's files as the auditor last saw them, kept up to date piece by piece. */
export class Workspace {
  readonly disk: Disk;
  readonly units: UnitIndex;
  readonly files: FileIndex;
  readonly receipts: Receipts;
  readonly transcripts: Transcripts;
  readonly dependencies = new DependencyIndex();
  readonly chosen: Chosen;
  readonly #around: Surroundings;
  /** For each id that several units share, their keys. */
  readonly #keys = new Map<string, string[]>();
  #dirty = new Set<string>();
  /** Transcripts whose launches are yet to be set against the units. */
  #unheard?: TranscriptScan;

  constructor(
    readonly place: Place,
    readonly config: Config,
    onlyLayout?: string,
  ) {
    const disk = new Disk(place.root, config.allow, ownPaths(place, config.channels));
    const git = new GitHistory(place.root);
    disk.folders.areTimesTrue = config.poll === undefined;
    this.disk = disk;
    this.chosen = chooseLayouts(place, config, disk, onlyLayout);
    this.units = new UnitIndex(config.stallAfter);
    this.files = new FileIndex(disk, git, this.chosen.layouts, this.units.resting);
    this.receipts = new Receipts(statePath(place, 'receipts'));
    this.transcripts = new Transcripts(place, config.logs);
    this.#around = {
      disk,
      git,
      finder: new NameIndex(disk),
      files: this.files,
      units: this.units,
      globs: new Map(),
    };
  }

  /** The layouts in use: all that were named, or of the built-in ones those that fit. */
  layouts(): Layout[] {
    const fits = (layout: Layout): boolean =>
      Boolean(this.files.indexes.get(layout)?.hasBriefs) ||
      hasItsFolders(layout, this.disk) ||
      // A wildcard leads to any folder, so only one that the layout names is a sign of it.
      this.files.unreadableFolders.some(({ path }) =>
        patternsOf(layout).some((pattern) => pattern.folders[0]?.literal && leadsTo(pattern, path)),
      );
    return this.chosen.layouts.filter((layout) => !this.chosen.detecting || fits(layout));
  }

  /** The folders of a layout that could not be listed. */
  unreadableFoldersOf(layout: Layout): Unreadable[] {
    return this.files.unreadableFolders.filter(({ path }) =>
      patternsOf(layout).some((pattern) => leadsTo(pattern, path)),
    );
  }

  /** Lists the layouts' folders afresh. With `all`, it also checks every file that it knows or depends on. */
  async scan(depth: 'all' | 'names', progress?: Progress): Promise<void> {
    this.#begin();
    this.disk.forget();
    const hasNewCommits = await this.#around.git.refresh();
    const blindBefore = JSON.stringify(this.files.unreadableFolders);
    await this.files.scan(depth, progress);
    this.disk.assertMounted();
    if (blindBefore !== JSON.stringify(this.files.unreadableFolders))
      this.#mark(Array.from(this.units.all(), ({ key }) => key));
    if (depth === 'all') this.#mark(hasNewCommits ? this.dependencies.units() : this.dependencies.changed(this.disk));
    if (depth === 'all' && this.transcripts.paths.length > 0 && this.config.checks.logs.lifecycle !== 'off')
      this.#unheard = await this.transcripts.look({ progress });
  }

  /** Looks again at paths where something may have happened. What happened does not matter, only what is there now. */
  async notice(paths: readonly string[]): Promise<void> {
    this.#begin();
    this.disk.noticed(paths);
    await forEachYielding(paths, (path) => {
      this.files.refresh(path);
      this.#mark(this.dependencies.unitsOn(path));
    });
  }

  /** The keys of the units that may have changed, come or gone since the last call. */
  takeDirty(): Set<string> {
    const { units, files } = this;
    const wake = (units: Iterable<Rested | undefined>): void => {
      for (const unit of [...units]) if (unit) files.wake(unit);
    };
    wake(Array.from(this.#dirty, (key) => units.resting.get(key)));
    this.#reassemble();
    for (const { unit, agent } of [...this.receipts.refresh(), ...this.#hear()]) {
      const named =
        unit === undefined
          ? units.ofAgent(agent ?? '').filter(({ key }) => this.dependencies.has(key))
          : [...units.withId(unit), ...units.resting.byId.get(fold(unit))];
      this.#mark(named.map(({ key }) => key));
      wake(named.map(({ key }) => units.resting.get(key)));
    }
    this.#reassemble();
    const dirty = this.#dirty;
    this.#dirty = new Set();
    return dirty;
  }

  /** Lets go of a unit that has ended, if nothing but a change to its own files, or to those on its trail, can matter to it. */
  rest(key: string, trail?: Dependencies): Rested | 'too fresh' | undefined {
    const unit = this.units.get(key);
    // A board is judged as a whole, and transcripts are set against every unit.
    const isNeeded =
      this.transcripts.paths.length > 0 || this.chosen.layouts.some(({ name, idle }) => idle && name === unit?.layout);
    if (!unit || isNeeded || trail?.searched || trail?.trees.length || !this.units.standsAlone(unit)) return undefined;
    if (trail?.entries.some((entry) => entry.kind === 'file' && isRacy(entry.mtime))) return 'too fresh';
    const released = this.files.release(unit);
    if (typeof released !== 'object') return released;
    return this.units.rest(unit, released.stamps, released.keys);
  }

  /** Everything that the judge needs for one unit, and the paths on which that depends. */
  observe(
    known: Unit,
    { prior, scanContext, knownSince }: Recollection,
    now: number,
  ): { snapshot: Snapshot; trail: Dependencies } {
    const layout =
      this.files.unreadableFolders.length > 0
        ? this.chosen.layouts.find(({ name }) => name === known.layout)
        : undefined;
    const hasAll =
      known.statusReports.length > 0 &&
      (known.reply ?? !known.signals.includes('outbox')) &&
      (known.archive ?? !known.signals.includes('archive'));
    const timed = withBriefTimes(known, this.#around);
    const unit =
      layout && !hasAll ? { ...timed, problems: [...known.unreadable, ...this.unreadableFoldersOf(layout)] } : timed;

    const receipt = lastWordOn(
      known,
      this.receipts.concerning(known, scanContext.live ? Infinity : now),
      (agent) => this.units.ofAgent(agent),
      this.config.stopGrace,
    );
    const situation: Situation = { unit, receipt, prior, scanContext };
    const attempt = settleAttempt(situation, now);
    const claimed = attempt.claim !== undefined;
    const locator = new DeliverableLocator(this.#around, {
      unit,
      now,
      dispatchedAt: freshFrom(unit, attempt.dispatchedAt),
      claimed,
      decisive: claimed && !attempt.frozenVerdict,
      knownSince,
    });
    const sightings = deliverablesToCheck(attempt).map((deliverable) => locator.sight(deliverable));
    const { replySpec } = unit;
    const replyText =
      replySpec && hasDemands(replySpec.shape) && !unit.deliverables.includes(replySpec)
        ? locator.replyText()
        : undefined;
    return {
      snapshot: {
        unit,
        attempt,
        prior,
        scanContext,
        evidence: { files: { deliverables: sightings, replyText } },
        peers: this.units.peersOf(known),
      },
      trail: locator.trail,
    };
  }

  /** Brings the roster up to date with the catalog, and with the resting units that this wakes. */
  #reassemble(): void {
    for (;;) {
      const changes = new Map<string, Unit | undefined>();
      for (const [layout, index] of this.files.indexes) {
        for (const id of index.takeTouched()) {
          const name = `${layout.name}:${id}`;
          const units = index.unitsOf(id);
          for (const key of this.#keys.get(name) ?? [name]) if (this.units.get(key)) changes.set(key, undefined);
          for (const unit of units) changes.set(unit.key, unit);
          if (units.length > 1)
            this.#keys.set(
              name,
              units.map(({ key }) => key),
            );
          else this.#keys.delete(name);
        }
      }
      this.#mark(this.files.takeWoken());
      if (changes.size === 0) return;
      this.#mark(this.units.update(changes));
      for (const unit of changes.values())
        for (const peer of unit ? this.units.restingPeersOf(unit) : []) this.files.wake(peer);
    }
  }

  #hear(): Receipt[] {
    const found = this.#unheard;
    this.#unheard = undefined;
    return found ? this.receipts.setLogged(receiptsOf(launchesIn(found, this, Infinity))) : [];
  }

  #begin(): void {
    this.disk.assertMounted();
    this.#around.globs.clear();
  }

  #mark(keys: Iterable<string>): void {
    for (const key of keys) this.#dirty.add(key);
  }
}

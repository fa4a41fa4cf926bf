import fs from 'node:fs';
import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Assessment } from '../model/report.js';
import { isAboutCheck, isFixable } from '../rules/traits.js';
import type { Store } from '../store/store.js';
import { pageOf } from '../store/units.js';
import { digest } from '../util/digest.js';
import { readIfThere } from '../util/files.js';
import { packagePath } from '../util/package.js';
import { MTIME_SLACK } from '../util/time.js';
import type { Progress } from '../util/yield.js';
import type { RefreshOptions } from '../workspace/workspace.js';
import { Assessor, type UnitResult } from './assessor.js';
import { layoutsInUse } from './audit.js';
import { Engine } from './engine.js';
import { layoutFindings } from './layout-findings.js';
import { needsListing, unlessBeingWritten } from './recheck.js';
import { saveFirstTime } from './recover.js';

export interface RecorderOptions {
  clock: () => number;
  live: boolean;
  /** A monitor judges its ended units again when this differs from the last one's. Default: a digest of the program. */
  rulesVersion?: string;
  progress?: Progress;
  /** Throws if what has just been read cannot be trusted. */
  beforeCommit?: () => void;
  /** Called after each transaction, with the revisions that it added. */
  onRecorded?: (revisions: Assessment[]) => void;
}

export interface Pass extends Pick<RefreshOptions, 'scan' | 'paths'> {
  /** The clock has jumped, so every wait ends at another time. */
  retime?: boolean;
}

/** Small enough that the first verdicts of a burst are out while the rest are being judged. */
const BATCH = 250;

let programDigest: string | undefined;
/** The bundle holds every rule, and all the code that reads files for them. It is read once, in case it is upgraded under a monitor. */
const programVersion = (): string =>
  (programDigest ??= digest(fs.readFileSync(packagePath('dist/bin/program.cjs'), 'latin1')));

/** Whether new evidence could still change what is recorded. */
const mayStillChange = ({ state, findings, work }: Assessment): boolean =>
  state === 'judged'
    ? findings.some((one) => isFixable(one) || isAboutCheck(one)) || work?.merged === false
    : state !== 'withdrawn';

/** Keeps the record up to date with the team's files, one pass at a time. */
export class Recorder {
  readonly #due = new Map<string, number>();
  #layoutsDue?: number;
  #layoutFindings?: string;
  #isFirst = true;

  constructor(
    private readonly engine: Engine,
    private readonly store: Store,
    private readonly options: RecorderOptions,
  ) {
    engine.workspace.attach(store, options.live ? (options.rulesVersion ?? programVersion()) : undefined);
  }

  /** When time alone could next change something, and for which unit. */
  nextDue(): { at: number; key?: string } | undefined {
    let next: { at: number; key?: string } | undefined =
      this.#layoutsDue === undefined ? undefined : { at: this.#layoutsDue };
    for (const [key, at] of this.#due) if (!next || at < next.at) next = { at, key };
    return next;
  }

  /** The first pass always scans. After an error, start again with a new recorder and a new engine. */
  async pass({ scan: asked, paths, retime = false }: Pass = {}): Promise<void> {
    const { engine, store, options } = this;
    const { workspace } = engine;
    // The time is taken first, so that whatever is found absent was absent when it was due.
    const now = options.clock();
    const scan = this.#isFirst ? 'all' : asked;
    const changed = await engine.refresh({ scan, paths, progress: options.progress }, now);
    const assessor = new Assessor(engine, store, now, options.live);
    const layouts = scan && layoutsInUse(workspace, store);
    const { partial } = workspace.chosen;
    if (this.#isFirst) {
      store.db.transaction(() => {
        const workReadFrom = store.meta.get('workReadFrom') ?? (store.meta.get('firstMetAt') ? now : 0);
        // A time in the future, which a wrong clock leaves, would make every new problem part of the baseline.
        store.meta.set('firstMetAt', Math.min(store.meta.get('firstMetAt') ?? now, now));
        store.meta.set('workReadFrom', Math.min(workReadFrom, now));
        store.meta.set('layouts', [
          ...new Set([...(layouts ?? []), ...(partial ? (store.meta.get('layouts') ?? []) : [])]),
        ]);
      });
      workspace.invalidate(assessor.removedKeys());
    }
    this.#isFirst = false;
    workspace.invalidate([...this.#due].filter(([, at]) => at <= now || retime).map(([key]) => key));

    await this.#judge(changed, assessor, now, scan);

    const { found, recheckAt } = layoutFindings(engine, store, now, options.live);
    const findings = JSON.stringify(found.map(({ finding }) => finding));
    this.#layoutsDue = recheckAt;
    if (!layouts && findings === this.#layoutFindings) return;
    store.db.transaction(() => {
      if (findings !== this.#layoutFindings && !partial) store.saveTeamFindings('layouts', found, now);
      if (!layouts) return;
      if (!partial) store.meta.set('layouts', layouts);
      const seenWhole = workspace.chosen.layouts.filter((layout) => workspace.unreadableFoldersOf(layout).length === 0);
      store.meta.set('lastLook', {
        ...store.meta.get('lastLook'),
        ...Object.fromEntries(seenWhole.map(({ name }) => [name, now])),
      });
    });
    this.#layoutFindings = findings;
  }

  /** `changed` shrinks as units are recorded, and grows if reading their files affects others. */
  async #judge(changed: ReadonlySet<string>, assessor: Assessor, now: number, scan: Pass['scan']): Promise<void> {
    const { engine, options } = this;
    const { workspace } = engine;
    let hasListed = scan !== undefined;
    for (let done = 0; changed.size > 0;) {
      const batch: string[] = [];
      for (const key of changed) if (batch.push(key) === BATCH) break;
      // An event only says where to look. The unit's other files may have changed with no event at all.
      if (scan !== 'all') workspace.reread(batch.flatMap((key) => this.#filesOf(key)));
      const results: UnitResult[] = [];
      for (const key of batch) {
        const result = await assessor.assess(key);
        results.push(options.live ? unlessBeingWritten(result, workspace.config, now) : result);
      }
      if (!hasListed && results.some(needsListing)) {
        await engine.refresh({ scan: 'names' });
        hasListed = true;
        continue;
      }
      this.#commit(results, now);
      done += batch.length;
      options.progress?.('judging', done, done + changed.size);
      if (changed.size > 0) await setImmediate();
    }
  }

  /** A brief that was caught half written may have ceased to be a unit's, and only the record knows where it was. */
  #filesOf(key: string): string[] | string {
    return this.engine.workspace.units.get(key)?.files ?? this.store.units.get(key)?.judgment.assessment.brief ?? [];
  }

  #pageLeftFor(key: string, unit: Assessment): string | undefined {
    const { place, config } = this.engine.workspace;
    try {
      return readIfThere(resolve(place.home, config.channels.history, pageOf(key, unit)));
    } catch {
      return undefined;
    }
  }

  /** Notes the content found at each deliverable, so that a later dispatch can tell it from new work. */
  #saveContents({ deliverables = [] }: UnitResult, seenBy: number): void {
    for (const { deliverable, candidates } of deliverables)
      for (const file of deliverable.source === 'reply' ? [] : candidates)
        if (file.kind === 'present' && file.hash)
          this.store.saveFirstSeen(file.path, file.hash, Math.min(seenBy, file.time + MTIME_SLACK));
  }

  #commit(results: UnitResult[], now: number): void {
    const { store, options } = this;
    const { workspace } = this.engine;
    const seenBy = options.clock();
    // Should the root have gone during the pass, nothing that it found absent can be trusted.
    workspace.disk.assertMounted();
    options.beforeCommit?.();
    const revisions = store.db.transaction(() =>
      results.flatMap((result) => {
        const { key, recorded, judgment, recheckAt, dependsOn } = result;
        if (recheckAt === undefined) this.#due.delete(key);
        else this.#due.set(key, recheckAt);
        const state = judgment?.assessment.state;
        const hasEnded = (state === 'judged' || state === 'withdrawn') && recheckAt === undefined;
        workspace.markRecorded(
          key,
          !judgment || mayStillChange(judgment.assessment) ? dependsOn : undefined,
          hasEnded,
          now,
        );
        this.#saveContents(result, seenBy);
        if (!judgment) return [];
        if (recorded) return store.units.save(key, judgment, now) ?? [];
        return saveFirstTime(store, key, judgment, this.#pageLeftFor(key, judgment.assessment), now) ?? [];
      }),
    );
    options.onRecorded?.(revisions);
  }
}

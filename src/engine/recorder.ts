import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Assessment } from '../model/report.js';
import { isFixable } from '../rules/traits.js';
import type { Store } from '../store/store.js';
import { pageOf } from '../store/units.js';
import { readIfThere } from '../util/files.js';
import { MTIME_SLACK } from '../util/time.js';
import type { Progress } from '../util/yield.js';
import { Rest } from '../workspace/resting-table.js';
import type { Workspace } from '../workspace/workspace.js';
import { Assessor, type Result } from './assessor.js';
import { layoutsInUse } from './audit.js';
import { isAccusing, unlessBeingWritten } from './recheck.js';
import { saveDespiteLoss } from './recover.js';

export interface RecorderOptions {
  clock: () => number;
  live: boolean;
  progress?: Progress;
  /** Throws if what has just been looked at cannot be trusted. */
  beforeCommit?: () => void;
  /** Called after each transaction, with the revisions that it added. */
  onRecorded?: (revisions: Assessment[]) => void;
}

export interface Pass {
  /** `all` lists the folders and checks every file; `names` only lists. */
  scan?: 'all' | 'names';
  /** Where something may have happened. */
  paths?: readonly string[];
  /** The clock has jumped, so every wait ends at another time. */
  retime?: boolean;
}

/** Small enough that the first verdicts of a burst are out while the rest are being judged. */
const BATCH = 250;

/** Whether a change to one of its deliverables could still change what is recorded. */
const isUnsettled = ({ state, findings }: Assessment): boolean =>
  state === 'judged' ? findings.some(isFixable) : state !== 'withdrawn';

/** Keeps the record up to date with the team's files, one pass at a time. */
export class Recorder {
  readonly #due = new Map<string, number>();
  readonly #rest: Rest;
  #teamDue?: number;
  #teamFindings?: string;
  #isFirst = true;

  constructor(
    private readonly workspace: Workspace,
    private readonly store: Store,
    private readonly options: RecorderOptions,
  ) {
    this.#rest = new Rest(workspace, store, options.live);
  }

  /** When time alone could next change something, and for which unit. */
  nextDue(): { at: number; key?: string } | undefined {
    let next: { at: number; key?: string } | undefined =
      this.#teamDue === undefined ? undefined : { at: this.#teamDue };
    for (const [key, at] of this.#due) if (!next || at < next.at) next = { at, key };
    return next;
  }

  /** The first pass always scans. After an error, start again with a new recorder and a new team. */
  async pass({ scan: asked, paths = [], retime = false }: Pass = {}): Promise<void> {
    const { workspace, store, options } = this;
    // The time is taken before the look, so that whatever the look finds absent was absent when it was due.
    const now = options.clock();
    const scan = this.#isFirst ? 'all' : asked;
    if (scan) await workspace.scan(scan, options.progress);
    if (!scan || paths.length > 0) await workspace.notice(paths);
    const dirty = workspace.takeDirty();
    const assessor = new Assessor(workspace, store, now, options.live);
    const layouts = scan && layoutsInUse(workspace, store);
    if (this.#isFirst) {
      store.db.transaction(() => {
        store.meta.set('firstMetAt', store.meta.get('firstMetAt') ?? now);
        store.meta.set('layouts', [
          ...new Set([...(layouts ?? []), ...(workspace.chosen.partial ? (store.meta.get('layouts') ?? []) : [])]),
        ]);
      });
      for (const key of [...Array.from(workspace.units.all(), (unit) => unit.key), ...assessor.removedKeys()])
        dirty.add(key);
    }
    this.#isFirst = false;
    for (const [key, at] of this.#due) if (at <= now || retime) dirty.add(key);
    for (const key of this.#rest.takeDue(now)) if (workspace.units.get(key)) dirty.add(key);

    await this.#judge(dirty, assessor, now, scan);

    const { found, recheckAt } = assessor.teamFindings();
    const findings = JSON.stringify(found.map(({ finding }) => finding));
    this.#teamDue = recheckAt;
    if (!layouts && findings === this.#teamFindings) return;
    store.db.transaction(() => {
      if (findings !== this.#teamFindings && !workspace.chosen.partial) store.saveTeamFindings('layouts', found, now);
      if (!layouts) return;
      if (!workspace.chosen.partial) store.meta.set('layouts', layouts);
      const seenWhole = workspace.chosen.layouts.filter((layout) => workspace.unreadableFoldersOf(layout).length === 0);
      store.meta.set('lastLook', {
        ...store.meta.get('lastLook'),
        ...Object.fromEntries(seenWhole.map(({ name }) => [name, now])),
      });
    });
    this.#teamFindings = findings;
  }

  async #judge(dirty: Set<string>, assessor: Assessor, now: number, scan: Pass['scan']): Promise<void> {
    const { workspace, options } = this;
    const gather = (): void => {
      for (const key of workspace.takeDirty()) dirty.add(key);
    };
    let listed = scan !== undefined;
    for (let done = 0; dirty.size > 0;) {
      const batch: string[] = [];
      for (const key of dirty) if (batch.push(key) === BATCH) break;
      if (scan !== 'all') {
        // An event only says where to look. The unit's other files may have changed with no event at all.
        for (const key of batch) for (const path of this.#filesOf(key)) workspace.files.refresh(path);
        gather();
      }
      const results = batch
        .map((key) => assessor.unit(key))
        .map((result) => (options.live ? unlessBeingWritten(result, workspace.config, now) : result));
      if (!listed && results.some(isAccusing)) {
        await workspace.scan('names');
        gather();
        listed = true;
        continue;
      }
      this.#commit(results, now);
      for (const key of batch) dirty.delete(key);
      done += batch.length;
      options.progress?.('judging', done, done + dirty.size);
      if (dirty.size > 0) await setImmediate();
    }
  }

  /** A brief that was caught half written may have ceased to be a unit's, and only the record knows where it was. */
  #filesOf(key: string): readonly string[] {
    const brief = (): string | undefined => this.store.units.get(key)?.judgment.assessment.brief;
    return this.workspace.units.get(key)?.files ?? [brief() ?? []].flat();
  }

  #pageLeftFor(key: string, unit: Assessment): string | undefined {
    const { place, config } = this.workspace;
    try {
      return readIfThere(resolve(place.home, config.channels.history, pageOf(key, unit)));
    } catch {
      return undefined;
    }
  }

  #commit(results: Result[], now: number): void {
    const { workspace, store, options } = this;
    const seenBy = options.clock();
    // Should the root have gone during the look, all that it found absent is suspect.
    workspace.disk.assertMounted();
    options.beforeCommit?.();
    const revisions = store.db.transaction(() =>
      results.flatMap((result) => {
        const { key, recorded, judgment, seen, recheckAt } = result;
        const trail = !judgment || isUnsettled(judgment.assessment) ? result.trail : undefined;
        if (recheckAt === undefined) this.#due.delete(key);
        else this.#due.set(key, recheckAt);
        workspace.dependencies.set(key, trail);
        this.#rest.after(result, trail, now);
        for (const { path, hash, time } of seen)
          if (hash) store.saveFirstSeen(path, hash, Math.min(seenBy, time + MTIME_SLACK));
        if (!judgment) return [];
        if (recorded) return store.units.save(key, judgment, now) ?? [];
        return saveDespiteLoss(store, key, judgment, this.#pageLeftFor(key, judgment.assessment), now) ?? [];
      }),
    );
    options.onRecorded?.(revisions);
  }
}

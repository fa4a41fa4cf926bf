import fs from 'node:fs';
import type { LogSettings } from '../../config/logs.js';
import type { Place } from '../../config/places.js';
import type { Unreadable } from '../../model/unit.js';
import { isDamage } from '../../store/database.js';
import { Store, storePath } from '../../store/store.js';
import { digest } from '../../util/digest.js';
import { memoizeByObject } from '../../util/memoize.js';
import { DAY } from '../../util/time.js';
import type { Progress } from '../../util/yield.js';
import { Workspace } from '../../workspace/workspace.js';
import { userPath } from './path-mapper.js';
import { readAll } from './read-all.js';
import { listSources, type TranscriptFile } from './list-files.js';
import type { Transcript } from './transcript.js';

/** How far back transcripts serve as evidence. */
export const EVIDENCE_WINDOW = 7 * DAY;

const TABLE = 'transcripts';
/** Raise this when parsing changes, so that stored transcripts are read again. */
const FORMAT = 2;

interface ScanOptions {
  /** Files unchanged since then are not opened. Default: the evidence window, back from the latest change. */
  since?: number;
  /** It may throw, to stop the reading. */
  progress?: Progress;
}

export interface TranscriptScan {
  transcripts: ReadonlyMap<string, Transcript>;
  problems: Unreadable[];
  /** How many files were skipped as too old. */
  older: number;
  bytesRead: number;
}

/** The transcripts that the user has named, each read once and then only where it has grown. */
export class Transcripts {
  readonly paths: string[];
  readonly #basis: string;
  #known: ReadonlyMap<string, Transcript> = new Map();
  readonly #saved = new WeakSet<Transcript>();

  constructor(
    private readonly place: Place,
    private readonly settings: LogSettings,
  ) {
    this.paths = settings.paths.map((path) => userPath(place.root, path));
    this.#basis = digest(JSON.stringify([FORMAT, place.root, settings.roots, settings.readOnly]));
  }

  async look({ since, progress }: ScanOptions = {}): Promise<TranscriptScan> {
    const { sources, problems } = await listSources(this.paths);
    const latest = sources.reduce((most, { time }) => Math.max(most, time), 0);
    const horizon = Math.min(latest, Date.now()) - EVIDENCE_WINDOW;
    const recent = sources.filter(({ time }) => time >= (since ?? horizon));
    const transcripts = this.#loadKnown(recent);
    const changed = recent.filter(({ path, version }) => transcripts.get(path)?.version !== version);
    const jobs = changed.map((source) => ({ source, known: transcripts.get(source.path) }));
    const { roots, readOnly } = this.settings;
    const results = await readAll(jobs, { root: this.place.root, roots, readOnly, basis: this.#basis }, progress);
    let bytesRead = 0;
    for (const { path, transcript, cause, ...read } of results) {
      bytesRead += read.bytesRead;
      if (transcript) transcripts.set(path, transcript);
      if (cause !== undefined) problems.push({ path, cause });
    }
    // Keep transcripts outside `since` too, or the next default scan would read them all again.
    this.#known = new Map(
      sources.flatMap(({ path, time }) => {
        const transcript = transcripts.get(path) ?? (time >= horizon ? this.#known.get(path) : undefined);
        return transcript ? [[path, transcript] as const] : [];
      }),
    );
    return { transcripts, problems, older: sources.length - recent.length, bytesRead };
  }

  /** Stores how far each transcript has been read, and drops those that are gone or too old. */
  save(store: Store, { transcripts }: TranscriptScan): void {
    const table = store.table<Transcript>(TABLE);
    const index = store.table<string[]>(`${TABLE}-index`);
    const unsaved = [...transcripts].filter(([, transcript]) => !this.#saved.has(transcript));
    store.db.transaction(() => {
      for (const path of index.get('paths') ?? []) if (!transcripts.has(path)) table.delete(path);
      for (const [path, transcript] of unsaved) table.set(path, transcript);
      index.set('paths', [...transcripts.keys()].sort());
    });
    for (const [, transcript] of unsaved) this.#saved.add(transcript);
  }

  /** The earlier results for these files, from memory or else from the store. */
  #loadKnown(sources: readonly TranscriptFile[]): Map<string, Transcript> {
    const loaded = new Map<string, Transcript>();
    const hasRecord = sources.some(({ path }) => !this.#known.has(path)) && fs.existsSync(storePath(this.place));
    let store: Store | undefined;
    try {
      store = hasRecord ? Store.read(this.place) : undefined;
      for (const { path } of sources) {
        const transcript = this.#known.get(path) ?? store?.table<Transcript>(TABLE).get(path);
        if (transcript?.basis === this.#basis) loaded.set(path, transcript);
      }
    } catch (error) {
      // The store is only a cache here. Code that depends on it reports the damage.
      if (!isDamage(error)) throw error;
    } finally {
      store?.close();
    }
    return loaded;
  }
}

/** One reader for each workspace, shared by all that use transcripts. */
export const transcriptsOf = memoizeByObject(({ place, config }: Workspace) => new Transcripts(place, config.logs));

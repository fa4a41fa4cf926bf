import { MultiMap } from '../util/collections.js';
import type { Unit } from '../model/unit.js';
import { compare } from '../util/words.js';
import { assemble } from './assemble.js';
import type { Document } from './document.js';
import type { Layout } from './layout.js';

const idOf = (brief: Document): string => brief.keys[0] ?? '';

/** Ties one layout's documents into units, and says which ids a change has touched. */
export class UnitAssembler {
  readonly #briefs = new MultiMap<string, Document>();
  readonly #companions = new MultiMap<string, Document>();
  /** Replies and records by path, to tell a reply from a brief whose name only looks like one. */
  readonly #answers = new Map<string, Document>();
  readonly #strays = new Set<Document>();
  /** Paths that fit a reply's pattern and have proved to be briefs. */
  readonly #lookAlikes = new Set<string>();
  #touched = new Set<string>();

  constructor(readonly layout: Layout) {}

  get hasBriefs(): boolean {
    return !this.#briefs.keys().next().done;
  }

  add(document: Document): void {
    for (const key of document.keys) this.#shelf(document).add(key, document);
    if (document.rule.role === 'reply' || document.rule.role === 'record') {
      this.#answers.set(document.file.path, document);
      this.#strays.add(document);
    }
    this.#touch(document);
  }

  delete(document: Document): void {
    this.#touch(document);
    for (const key of document.keys) {
      this.#shelf(document).delete(key, document);
      if (document.rule.role !== 'brief') continue;
      for (const other of this.#companions.get(key)) if (other.rule.role !== 'activity') this.#strays.add(other);
    }
    if (this.#answers.get(document.file.path) === document) this.#answers.delete(document.file.path);
    this.#strays.delete(document);
  }

  /** Drops a unit's documents, unless another file shares one of their ids. It counts as no change. */
  release(documents: Document[]): boolean {
    const sharers = documents.flatMap(({ keys }) =>
      keys.flatMap((key) => [...this.#briefs.get(key), ...this.#companions.get(key)]),
    );
    if (!sharers.every((other) => documents.includes(other))) return false;
    const touched = this.takeTouched();
    for (const document of documents) this.delete(document);
    this.#touched = touched;
    return true;
  }

  /** The ids whose units may have changed since the last call. */
  takeTouched(): Set<string> {
    const touched = this.#touched;
    this.#touched = new Set();
    return touched;
  }

  /** Usually one unit; none if the brief is gone; several where self-contained items share an id. */
  unitsOf(id: string): Unit[] {
    const [first, ...rest] = [...this.#briefs.get(id)].filter((brief) => idOf(brief) === id && this.#isBrief(brief));
    if (!first) return [];
    const key = `${this.layout.name}:${id}`;
    if (this.layout.rules.every(({ role }) => role === 'brief') && rest.some(({ rule }) => rule === first.rule)) {
      return [first, ...rest]
        .sort((a, b) => compare(a.file.path, b.file.path) || (a.brief?.line ?? 0) - (b.brief?.line ?? 0))
        .map((brief, nth) =>
          assemble(this.layout, {
            key: nth ? `${key}#${nth + 1}` : key,
            briefs: [brief],
            companions: [],
            ownKeys: [id],
          }),
        );
    }
    const ownKeys = [...new Set([first, ...rest].flatMap(({ keys }) => keys))].filter((other) =>
      this.#owners(other).includes(id),
    );
    const companions = [...new Set(ownKeys.flatMap((other) => [...this.#companions.get(other)]))].filter((document) =>
      this.#ownersOf(document).includes(id),
    );
    return [assemble(this.layout, { key, briefs: [first, ...rest], companions, ownKeys })];
  }

  /** The replies and records that belong to no brief. */
  orphans(): Document[] {
    for (const document of this.#strays) if (this.#ownersOf(document).length > 0) this.#strays.delete(document);
    return [...this.#strays].filter(({ file }) => !this.#lookAlikes.has(file.path));
  }

  /** `weekly-report.md` fits a reply's pattern too. It is a brief only if it answers none and something answers it. */
  #isBrief(brief: Document): boolean {
    const { path } = brief.file;
    const answer = this.#answers.get(path);
    if (!answer) return true;
    const isBrief =
      this.#ownersOf(answer).length === 0 &&
      (this.#companions.count(idOf(brief)) > 0 ||
        [...this.#briefs.get(idOf(brief))].some((copy) => !this.#answers.has(copy.file.path)));
    this.#lookAlikes[isBrief ? 'add' : 'delete'](path);
    return isBrief;
  }

  /** The unit whose id this is; failing that, every unit that goes by it. */
  #owners(key: string): string[] {
    const ids = new Set<string>();
    for (const brief of this.#briefs.get(key)) {
      if (idOf(brief) === key) return [key];
      if (!this.#answers.has(brief.file.path)) ids.add(idOf(brief));
    }
    return [...ids];
  }

  #ownersOf(companion: Document): string[] {
    return companion.keys.map((key) => this.#owners(key)).find((ids) => ids.length > 0) ?? [];
  }

  #shelf(document: Document): MultiMap<string, Document> {
    return document.rule.role === 'brief' ? this.#briefs : this.#companions;
  }

  #touch(document: Document): void {
    const isBrief = document.rule.role === 'brief';
    if (isBrief) this.#touched.add(idOf(document));
    for (const key of document.keys) {
      // A short id changes hands only when a unit of that very id comes or goes.
      if (isBrief && key !== idOf(document)) continue;
      for (const brief of this.#briefs.get(key)) this.#touched.add(idOf(brief));
    }
  }
}

// When each unit's brief and claim entered the history of the checked-out branch.
import { entriesOf, needsText, type Entry } from '../../layouts/claims.js';
import type { Match } from '../../layouts/layout.js';
import { sizeLimit } from '../../layouts/parts.js';
import { WORTH_CACHING } from '../../util/cache.js';
import { decode } from '../../util/file-contents.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Commit } from '../git/commits.js';
import type { Line } from '../git/line.js';
import type { Repository } from '../git/repository.js';

/** A commit that adds this many briefs already finished is an import, and says nothing of their work. */
const IMPORT = 10;
const COMMITS_AT_ONCE = 50;

/** Units are named here as `layout:id`, with the id folded. */
interface Events {
  added: string[];
  claimed: string[];
  /** From a former name to the present one: a brief that kept its title and changed its id. */
  renamed: [from: string, to: string][];
  /** For each task that was written into its plan already ticked, another that the plan held before. */
  besides: [task: string, other: string][];
  isImport: boolean;
}

export interface UnitHistory {
  /** The commit that added its brief. */
  added?: Commit;
  /** Those that claimed it, oldest first. */
  claims: Commit[];
  formerIds: string[];
}

export interface ClaimHistory {
  units: Map<string, UnitHistory>;
  /** The steps of the line that hold a claim, in order, with the units that each claims. */
  claimsByStep: Map<number, string[]>;
  /** Commits with no parent, and imports. */
  uninformative: Set<Commit>;
}

/** The tasks of one Markdown plan share a `document`, since a plan and its work often arrive in one commit. */
type NamedEntry = Entry & { name: string; document: string };

const withoutEmpty = (events: Events): Partial<Events> =>
  Object.fromEntries(Object.entries(events).filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value)));

export class ClaimHistoryReader {
  /** By each commit's hash. */
  #events?: Map<string, Partial<Events>>;
  /** Git has failed to give some version of a file, so what was read is not to be kept. */
  #isPartial = false;
  #wasShallow = false;
  /** The latest version read of each file, which is nearly always the next commit's version before. */
  readonly #latest = new Map<string, { blob: string; entries: Promise<NamedEntry[]> }>();

  constructor(
    private readonly workspace: Workspace,
    private readonly repository: Repository,
  ) {}

  async read(line: Line): Promise<ClaimHistory> {
    const commits = line.steps.flat();
    const events = await this.#eventsOf(commits);
    const history: ClaimHistory = { units: new Map(), claimsByStep: new Map(), uninformative: new Set() };
    const of = (name: string): UnitHistory => {
      const unit = history.units.get(name) ?? { claims: [], formerIds: [] };
      history.units.set(name, unit);
      return unit;
    };
    for (const commit of commits) {
      const { added = [], claimed = [], renamed = [], besides, isImport } = events.get(commit.hash) ?? {};
      if (isImport === true || commit.parents.length === 0) history.uninformative.add(commit);
      for (const [from, to] of renamed) {
        const { added: first, claims, formerIds } = of(from);
        history.units.set(to, {
          added: first,
          claims: [...claims],
          formerIds: [...formerIds, from.slice(from.indexOf(':') + 1)],
        });
      }
      // Such a task was reworded or noted afterwards, so its work may be as old as its plan.
      const beside = besides && new Map(besides);
      for (const name of added) of(name).added ??= history.units.get(beside?.get(name) ?? '')?.added ?? commit;
      // A merge that resolved a conflict repeats the claims of the side that it merged.
      const step = line.stepOf(commit.hash) ?? 0;
      const fresh = claimed.filter((name) => line.stepOf(of(name).claims.at(-1)?.hash ?? '') !== step);
      for (const name of fresh) of(name).claims.push(commit);
      if (fresh.length > 0) history.claimsByStep.set(step, [...(history.claimsByStep.get(step) ?? []), ...fresh]);
    }
    return history;
  }

  async #eventsOf(commits: readonly Commit[]): Promise<Map<string, Partial<Events>>> {
    const { location } = this.repository.state ?? {};
    const cached = location?.isShallow
      ? undefined
      : this.workspace.cacheEntry<[string, Partial<Events>][]>('claims', location?.prefix);
    // Deepening a clone gives its oldest commits other changes.
    if (this.#wasShallow) this.#events = undefined;
    this.#wasShallow = location?.isShallow === true;
    const events = (this.#events ??= new Map(cached?.read()));
    const unread = commits.filter(({ hash }) => !events.has(hash));
    for (let from = 0; from < unread.length; from += COMMITS_AT_ONCE) {
      const some = unread.slice(from, from + COMMITS_AT_ONCE);
      await Promise.all(
        some.map(async (commit) => events.set(commit.hash, withoutEmpty(await this.#eventsIn(commit)))),
      );
    }
    if (!this.#isPartial && unread.length >= WORTH_CACHING) cached?.write([...events]);
    return events;
  }

  async #eventsIn({ changes }: Commit): Promise<Events> {
    const sides = changes.flatMap(({ path, before, after }) => {
      const matches = path.startsWith('../') ? [] : this.workspace.files.matches(path);
      return matches.length > 0
        ? [[this.#entriesAt(matches, path, before), this.#entriesAt(matches, path, after)] as const]
        : [];
    });
    const before = (await Promise.all(sides.map(([old]) => old))).flat();
    const after = (await Promise.all(sides.map(([, next]) => next))).flat();
    const names = (entries: NamedEntry[], kind: 'isBrief' | 'isClaim'): Set<string> =>
      new Set(entries.filter((entry) => entry[kind]).map(({ name }) => name));
    const [wasBrief, wasClaimed, isBrief] = [
      names(before, 'isBrief'),
      names(before, 'isClaim'),
      names(after, 'isBrief'),
    ];

    const removed = new Map(
      before.flatMap(({ name, title }) => (title && !isBrief.has(name) ? [[title, name] as const] : [])),
    );
    const renamed = after.flatMap(({ name, title = '' }): Events['renamed'] => {
      const from = wasBrief.has(name) ? undefined : removed.get(title);
      return from === undefined ? [] : [[from, name]];
    });
    for (const [from, to] of renamed) {
      wasBrief.add(to);
      if (wasClaimed.has(from)) wasClaimed.add(to);
    }
    const added = [...isBrief].filter((name) => !wasBrief.has(name));
    const claimed = [...names(after, 'isClaim')].filter((name) => !wasClaimed.has(name));
    const imported = new Set(claimed.filter((name) => isBrief.has(name) && !wasBrief.has(name)));
    const inPlan = new Map(before.map(({ document, name }) => [document, name]));
    const besides = after.flatMap(({ name, document }): Events['besides'] => {
      const other = imported.has(name) ? inPlan.get(document) : undefined;
      return other === undefined ? [] : [[name, other]];
    });
    return {
      added,
      claimed,
      renamed,
      besides,
      isImport: new Set(after.flatMap(({ name, document }) => (imported.has(name) ? document : []))).size >= IMPORT,
    };
  }

  #entriesAt(matches: Match[], path: string, blob?: string): Promise<NamedEntry[]> {
    if (blob === undefined) return Promise.resolve([]);
    const known = this.#latest.get(path);
    if (known?.blob === blob) return known.entries;
    const read = async (): Promise<NamedEntry[]> => {
      const bytes = matches.some((match) => needsText(match, path)) ? await this.repository.readObject(blob) : null;
      this.#isPartial ||= bytes === undefined;
      const text = (bytes && bytes.length <= sizeLimit(matches, path) && decode(bytes)) || '';
      return matches.flatMap((match) =>
        entriesOf(match, path, text).map((entry) => ({
          ...entry,
          name: `${match.layout.name}:${entry.id}`,
          document: (match.rule.tasks ?? match.rule.headings) ? path : entry.id,
        })),
      );
    };
    const entries = read();
    this.#latest.set(path, { blob, entries });
    return entries;
  }
}

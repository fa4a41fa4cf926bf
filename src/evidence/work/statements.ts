// Holds each statement of a claim against what changed.
import { posix } from 'node:path';
import type { StatementReport } from '../../model/report.js';
import type { ClaimStatements, Quoted } from '../../model/statements.js';
import { foldCode } from '../../text/claim/keywords.js';
import { decode } from '../../util/file-contents.js';
import { fold } from '../../util/words.js';
import { tidy } from '../files/candidate-paths.js';
import { similarityKey } from '../files/similar-names.js';
import { byPath, bytesAfter, isDeletion, lastOf, withResolutions, type WorkChange } from './changes.js';
import { pathsIn } from './commit-index.js';
import { canMean, type Tie, type WorkSearch } from './tie.js';

const MOST_STATEMENTS = 100;
const MOST_FILES_SEARCHED = 100;

type Result = Pick<StatementReport, 'result' | 'observed'>;
type FileStatement = ClaimStatements['files'][number];

const found = (observed: string): Result => ({ result: 'found', observed });
const notFound = (observed: string): Result => ({ result: 'not-found', observed });
const notChecked = (observed: string): Result => ({ result: 'not-checked', observed });

const whereOf = ({ commit }: WorkChange): string => (commit ? `in ${commit.hash.slice(0, 7)}` : 'and not committed');

class StatementChecker {
  readonly #stated: string[];

  constructor(
    private readonly search: WorkSearch,
    private readonly tie: Tie,
  ) {
    this.#stated = search.texts.claims.flatMap(({ files }) => files.map(({ text }) => text));
  }

  /** The tied work first. The commits that carry the brief and the claim count here, whomever else they are for. */
  async *#pools(): AsyncGenerator<WorkChange[]> {
    yield this.tie.changes;
    const { period, index, unit } = this.search;
    const { added } = index.historyOf(unit.key);
    const own = [
      ...period.carriers,
      ...(added ? [added] : []),
      ...index.naming(unit.key),
      ...period.beforeBrief.filter((commit) => !this.search.isAnothers(commit)),
    ];
    yield [...own.flatMap(withResolutions), ...(await this.search.nearby())];
  }

  async file({ text, action }: FileStatement): Promise<Result> {
    const { search } = this;
    const path = tidy(text).replace(/\/$/, '');
    const [name, key] = [fold(posix.basename(path)), similarityKey(path)];
    const exact = search.resolve(path);
    // A path that history does not know may be a slip for one in another folder, or with another ending.
    const isSlipFor = (other: string): boolean =>
      exact.length === 0 && (fold(posix.basename(other)) === name || similarityKey(other) === key);
    for await (const changes of this.#pools()) {
      const change =
        changes.find((one) => canMean(path, one.path) || `/${one.path}`.includes(`/${path}/`)) ??
        changes.find((one) => isSlipFor(one.path));
      if (!change) continue;
      const what = isDeletion(change) ? 'deleted' : change.before === undefined ? 'created' : 'changed';
      return found(`${change.path === path ? '' : `${change.path} was `}${what} ${whereOf(change)}`);
    }
    if (search.view.isPaperwork(path) || exact.some((one) => search.view.isPaperwork(one)))
      return notChecked('it is paperwork');
    if (/^(\/|~|\.\.\/|[a-z]:)/i.test(path) && exact.length === 0) return notChecked('it is outside the repository');
    if (!search.period.isComplete || search.isBlind) return notChecked('git does not show all that changed then');
    const { commitsByPath } = pathsIn(search.state);
    const firstAt = Math.min(...exact.map((one) => [...commitsByPath.get(one)][0]?.committedAt ?? Infinity));
    if (exact.length > 0)
      return firstAt > search.period.to ? notChecked('it got this name later') : notFound('not changed');
    if (await search.view.repository.isIgnored(path)) return notChecked('git ignores it');
    if (action !== 'created') return notChecked('the repository has never had a file of this name');
    const other = this.tie.changes.find(
      (one) =>
        one.before === undefined &&
        posix.extname(one.path) === posix.extname(path) &&
        !this.#stated.some((said) => canMean(said, one.path)),
    );
    return other ? notChecked(`it may have been written as ${other.path}`) : notFound('never created');
  }

  async name({ text }: Quoted): Promise<Result> {
    const wanted = foldCode(
      text
        .replace(/\(.*/s, '')
        .split(/[.:#]+/)
        .at(-1) ?? text,
    );
    let isPartial = !this.search.period.isComplete || this.search.isBlind;
    for await (const changes of this.#pools()) {
      const latest = Array.from(byPath(changes).values(), lastOf).filter((change) => !isDeletion(change));
      isPartial ||= latest.length > MOST_FILES_SEARCHED;
      for (const change of latest.slice(0, MOST_FILES_SEARCHED)) {
        const content = await this.#contentOf(change);
        if (content === undefined) isPartial = true;
        else if (content.includes(wanted)) return found(`in ${change.path}`);
      }
    }
    return isPartial ? notChecked('some of the changed files could not be read') : notFound('in no changed file');
  }

  readonly #contents = new Map<WorkChange, string | undefined>();

  /** With its path, and folded. */
  async #contentOf(change: WorkChange): Promise<string | undefined> {
    if (!this.#contents.has(change)) {
      const bytes = await bytesAfter(this.search.view.repository, change);
      this.#contents.set(change, bytes && foldCode(`${change.path}\n${decode(bytes) ?? ''}`));
    }
    return this.#contents.get(change);
  }

  /** Squashes and rebases leave many unknown hashes, so one is false only while no work is committed at all. */
  async commit({ text }: Quoted): Promise<Result> {
    const { search, tie } = this;
    if (search.index.withHash(text)) return found('it exists');
    if (!/^[\da-f]+$/i.test(text) || (await search.view.repository.readObject(text)))
      return notChecked('no branch holds it');
    const isUncommitted = tie.changes.length > 0 && tie.changes.every(({ commit }) => !commit);
    return isUncommitted
      ? notFound('no such commit, and the work is not committed')
      : notChecked('unknown here, as after a squash or a rebase');
  }
}

export async function checkStatements(search: WorkSearch, tie: Tie): Promise<StatementReport[]> {
  const checker = new StatementChecker(search, tie);
  const reports = new Map<string, StatementReport>();
  for (const { path, files, names, commits } of search.texts.claims) {
    const add = async (
      kind: StatementReport['kind'],
      { text, line }: Quoted,
      check: () => Promise<Result>,
      listed?: boolean,
    ): Promise<void> => {
      const known = reports.get(`${kind === 'name' || kind === 'commit' ? kind : 'file'} ${text}`);
      if (known && listed) known.listed = true;
      if (known || reports.size >= MOST_STATEMENTS) return;
      reports.set(`${kind === 'name' || kind === 'commit' ? kind : 'file'} ${text}`, {
        kind,
        text,
        path,
        line,
        listed: listed || undefined,
        ...(await check()),
      });
    };
    for (const file of files) await add(file.action, file, () => checker.file(file), file.listed);
    for (const name of names) await add('name', name, () => checker.name(name));
    for (const commit of commits) await add('commit', commit, () => checker.commit(commit));
  }
  return [...reports.values()];
}

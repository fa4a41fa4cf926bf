// Which units a change of refs is about. Most commits are on one unit's own branch, and concern no other.
import type { Dependency } from '../../workspace/dependency-index.js';
import { SECOND } from '../../util/time.js';
import type { RepositoryState } from '../git/repository.js';
import type { RepositoryView } from './repository-view.js';

const ALL = 'git refs';
const nameOf = (key: string): string => `refs of ${key}`;

export const REFS: Dependency = { on: 'name', name: ALL };
export const ownRefsOf = (key: string): Dependency => ({ on: 'name', name: nameOf(key) });

const QUIET = 3 * SECOND;

/** The refs as text, under the name of the dependency that each is a part of. */
function refsByName(view: RepositoryView, state: RepositoryState): Map<string, string> {
  const { branches, worktrees, ...others } = state.refs;
  const own = view.branches(state);
  const texts = new Map([[ALL, JSON.stringify([state.location, state.checkout, others])]]);
  const add = (ref: object, owners: Iterable<string> | undefined): void => {
    for (const name of owners ? Array.from(owners, nameOf) : [ALL])
      texts.set(name, (texts.get(name) ?? '') + JSON.stringify(ref));
  };
  for (const branch of branches) add(branch, own.named(branch.shortName)?.owners);
  for (const worktree of worktrees) add(worktree, own.in(worktree)?.owners);
  return texts;
}

export class RefChanges {
  /** Any commit could matter to any unit, so the others are looked at too, once the commits pause. */
  #othersDueAt = Infinity;

  constructor(private readonly view: RepositoryView) {}

  /** Reads the repository again. Returns the names of the dependencies that have changed. */
  async refresh(isScan: boolean, now?: number): Promise<string[]> {
    const { repository } = this.view;
    const before = repository.state;
    const names = (await repository.refresh(isScan, now)) ? await this.#changedSince(before) : [];
    if (names.length > 0) this.#othersDueAt = performance.now() + QUIET;
    if (performance.now() < this.#othersDueAt && !names.includes(ALL)) return names;
    this.#othersDueAt = Infinity;
    return [ALL];
  }

  async #changedSince(before: RepositoryState | undefined): Promise<string[]> {
    const state = before && (await this.view.state());
    if (!before || !state) return [ALL];
    const [last, next] = [refsByName(this.view, before), refsByName(this.view, state)];
    const names = [...new Set([...last.keys(), ...next.keys()])].filter((name) => last.get(name) !== next.get(name));
    if (names.length === 0 || names.includes(ALL)) return [ALL];
    const [known, index] = [new Set(before.reachable), await this.view.commits(state)];
    const named = state.reachable.flatMap((commit) => (known.has(commit) ? [] : index.namedBy(commit)));
    return [...names, ...named.map(nameOf)];
  }
}

import type { Commit } from './commits.js';

/** The commits that `tip` reaches, stopping at those for which `stopsAt` is true, ancestors first. */
export function ancestorsOf(
  commits: ReadonlyMap<string, Commit>,
  tips: readonly string[],
  stopsAt: (hash: string) => boolean = () => false,
): Commit[] {
  const found = new Map<string, Commit>();
  const waiting = [...tips];
  for (let hash = waiting.pop(); hash !== undefined; hash = waiting.pop()) {
    const commit = found.has(hash) || stopsAt(hash) ? undefined : commits.get(hash);
    if (!commit) continue;
    found.set(hash, commit);
    waiting.push(...commit.parents);
  }
  return [...found.values()].sort((a, b) => a.order - b.order);
}

/** A branch's history as steps. A step is one commit on its first-parent chain, after all that the commit merged. */
export class Line {
  readonly steps: Commit[][] = [];
  readonly #stepOf = new Map<string, number>();

  constructor(commits: ReadonlyMap<string, Commit>, tip?: string) {
    const chain: Commit[] = [];
    for (let commit = commits.get(tip ?? ''); commit; commit = commits.get(commit.parents[0] ?? '')) chain.push(commit);
    for (const commit of chain.reverse()) {
      const step = commit.parents.length > 1 ? ancestorsOf(commits, [commit.hash], (hash) => this.has(hash)) : [commit];
      for (const { hash } of step) this.#stepOf.set(hash, this.steps.length);
      this.steps.push(step);
    }
  }

  has(hash: string): boolean {
    return this.#stepOf.has(hash);
  }

  stepOf(hash: string): number | undefined {
    return this.#stepOf.get(hash);
  }

  /** The commit of a step that is on the chain itself. */
  headOf(step: number): Commit | undefined {
    return this.steps[step]?.at(-1);
  }

  isOnChain(hash: string): boolean {
    return this.headOf(this.stepOf(hash) ?? -1)?.hash === hash;
  }
}

// Why a deliverable may have been delivered, though neither this checkout nor its history has it.
import { basename, posix } from 'node:path';
import type { Unit } from '../../model/unit.js';
import { fold } from '../../util/words.js';
import { isWithin } from '../../workspace/disk.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isTestCode } from '../code/languages.js';
import { tidy } from '../files/candidate-paths.js';
import { readBranchLog } from '../git/refs.js';
import { textsOf } from './texts.js';
import { canMean, type WorkSearch } from './tie.js';

/** For the absent deliverables of one claimed unit. */
export class Excuses {
  /** Each file stands in for one deliverable. */
  readonly #standIns = new Set<string>();

  constructor(
    private readonly workspace: Workspace,
    private readonly unit: Unit,
    private readonly search: WorkSearch | undefined,
  ) {}

  async for(path: string): Promise<{ excuse?: string; standIn?: string }> {
    const excuse = this.#inAnotherProject(path) ?? (await this.#leftBehind(path));
    if (excuse !== undefined || !this.workspace.layoutOf(this.unit).guessedPaths) return { excuse };
    return /\s/.test(path) ? { excuse: 'it is a description, and no path' } : { standIn: this.#standInFor(path) };
  }

  /** The root may have had another name on the agent's machine, so the file's own folder must be missing too. */
  #inAnotherProject(path: string): string | undefined {
    const { disk } = this.workspace;
    const { workFolder } = textsOf(this.workspace)(this.unit).orders;
    if (workFolder === undefined || disk.locate(posix.dirname(path)).kind !== 'absent') return undefined;
    const folder = tidy(workFolder);
    const isHere =
      isWithin(disk.root, folder) ||
      fold(folder)
        .split('/')
        .includes(fold(basename(disk.root)));
    return isHere ? undefined : `the brief has the work done in ${workFolder}, outside the root`;
  }

  /** Unless the claim pretends to have the file: of those that it wrote unasked, the most like it. */
  #standInFor(path: string): string | undefined {
    const { workspace, unit, search } = this;
    const stated = textsOf(workspace)(unit).claims.flatMap(({ files }) => files);
    if (stated.some(({ text }) => canMean(text, path))) return undefined;
    const asked = posix.parse(path);
    const likeness = (other: string): number => {
      const { base, dir, ext } = posix.parse(other);
      return 4 * Number(base === asked.base) + 2 * Number(ext === asked.ext) + Number(dir === asked.dir);
    };
    const isPaperwork = (one: string): boolean => search?.view.isPaperwork(one) ?? false;
    const [standIn] = stated
      .flatMap(({ text, action }) => (action === 'deleted' ? [] : tidy(text)))
      .filter((other) => !this.#standIns.has(other) && !unit.deliverables.some((one) => canMean(one.path, other)))
      .filter((other) => isTestCode(other) === isTestCode(path) && isPaperwork(other) === isPaperwork(path))
      .filter((other) => workspace.disk.locate(other).kind === 'file' || search?.resolve(other).includes(other))
      .sort((a, b) => likeness(b) - likeness(a));
    if (standIn !== undefined) this.#standIns.add(standIn);
    return standIn;
  }

  /** A file that git ignores does not travel with a claim that was committed in another clone or worktree. */
  async #leftBehind(path: string): Promise<string | undefined> {
    if (!this.search) return undefined;
    const { state, index, view, branches, hasFailed } = this.search;
    const claim = index.historyOf(this.unit.key).claims.at(-1);
    if (!claim || hasFailed || branches.some(({ worktree }) => worktree)) return undefined;
    const { branch } = state.checkout;
    const wasMadeHere =
      branch !== undefined && readBranchLog(state.location.gitFolder, branch, state.commits).made.has(claim.hash);
    return !wasMadeHere && (await view.repository.isIgnored(path))
      ? 'git ignores it, so it may exist only where the claim was committed'
      : undefined;
  }
}

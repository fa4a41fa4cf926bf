// Why a deliverable may have been delivered, though neither this checkout nor its history has it.
import { basename, posix } from 'node:path';
import type { Unit } from '../../model/unit.js';
import { fold } from '../../util/words.js';
import { isWithin } from '../../workspace/disk.js';
import type { Workspace } from '../../workspace/workspace.js';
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

  async for(path: string): Promise<string | undefined> {
    return this.#inAnotherProject(path) ?? this.#underAnotherName(path) ?? (await this.#leftBehind(path));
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

  /** The claim does not pretend to have the file, and has written one like it that nobody asked for. */
  #underAnotherName(path: string): string | undefined {
    const { workspace, unit, search } = this;
    if (!workspace.layoutOf(unit).guessedPaths) return undefined;
    const { claims } = textsOf(workspace)(unit);
    const stated = claims.flatMap(({ files }) => files);
    if (stated.some(({ text }) => canMean(text, path))) return undefined;
    if (/\s/.test(path)) return 'it is a description, and no path';
    const asked = posix.parse(path);
    const tellsOfIt = claims.some(({ mentions }) => mentions.some((written) => canMean(written, path)));
    const standIn = stated
      .flatMap(({ text, action }) => {
        const { dir, base, ext } = posix.parse(tidy(text));
        const isBeside = dir === asked.dir && ext === asked.ext && (action === 'created' || tellsOfIt);
        return action !== 'deleted' && (base === asked.base || isBeside) ? tidy(text) : [];
      })
      .filter((other) => !this.#standIns.has(other) && !unit.deliverables.some((one) => canMean(one.path, other)))
      .find((other) => workspace.disk.locate(other).kind === 'file' || search?.resolve(other).includes(other));
    if (standIn === undefined) return undefined;
    this.#standIns.add(standIn);
    return `it seems to have been written as ${standIn}`;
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

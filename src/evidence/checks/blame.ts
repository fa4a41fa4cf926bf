import type { CheckOutcome, CheckRun } from '../../model/checks.js';
import type { Tree } from './tree.js';
import type { WorkTrees } from './work-trees.js';

/** A check's result on a tree, or why there is none yet. */
export type ResultOn = (tree: Tree) => Promise<CheckRun | { result: 'running' | 'unknown' }>;

/** Whether a unit's work broke a check. It asks for as few results as it can: one, where the work passes. */
export async function blame({ stretches, latest, surelyOwn }: WorkTrees, resultOn: ResultOn): Promise<CheckOutcome> {
  const [{ after: work, before: began }] = stretches;
  const onWork = await resultOn(work);
  if (onWork.result !== 'failed') return onWork;
  const failure = { exit: onWork.exit, output: onWork.output };

  const onLatest = await resultOn(latest);
  if (onLatest.result !== 'failed') return onLatest;
  if (surelyOwn) {
    const onOwn = surelyOwn === 'nothing' ? undefined : await resultOn(surelyOwn);
    if (!onOwn || onOwn.result === 'passed') return { result: 'unattributed', ...failure };
    if (onOwn.result !== 'failed') return onOwn;
  }

  for (const { before, after } of stretches) {
    const onAfter = await resultOn(after);
    // Somebody else broke it between this stretch and the next.
    if (onAfter.result === 'passed') break;
    const onBefore = onAfter.result === 'failed' ? await resultOn(before) : onAfter;
    if (onBefore.result === 'passed') return { result: 'broken', passesAt: before.commit, ...failure };
    if (onBefore.result === 'not-run')
      return { ...onBefore, cause: `it fails on the work, and where the work began ${onBefore.cause}` };
    if (onBefore.result !== 'failed') return onBefore;
  }
  return { result: 'already-failing', failsAt: began.commit, ...failure };
}

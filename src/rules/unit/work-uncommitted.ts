import { listSome } from '../../util/words.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'work-uncommitted',
  effect: 'deviation',
  cause: 'execution',
  channel: 'team-status',
  summary: 'The unit has a branch or worktree of its own, and its work is not committed there.',
  proposal: 'Make a commit the last step before the claim.',
  notes: 'Beside committed work, an untracked file counts only if it is code or the unit names it.',
  isAboutWork: true,
  restsOnAbsence: true,
  check: {
    claim({ unit, evidence }) {
      const { uncommitted, tied } = evidence.work?.git ?? {};
      if (!uncommitted) return [];
      const { files, worktree, isOwn } = uncommitted;
      const where = worktree === '.' ? 'the main checkout' : `the worktree ${worktree}`;
      const branch = tied?.branch === undefined ? 'its own branch' : `the branch ${tied.branch}`;
      return [
        {
          message: `Its work on ${listSome(files)} lies uncommitted in ${where}${isOwn ? '' : `, and not on ${branch}`}.`,
          recommendation: `Have ${unit.agent ?? 'the agent'} commit it on ${branch}: a merge would leave it behind.`,
          evidence: files
            .slice(0, 10)
            .map((path) => ({ path, expected: `committed on ${branch}`, observed: `uncommitted in ${where}` })),
        },
      ];
    },
  },
});

import { formatDuration } from '../../util/time.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'work-unmerged',
  effect: 'none',
  cause: 'infrastructure',
  channel: 'team-status',
  summary: 'The unit passed, and its branch has still not been merged.',
  proposal: 'Merge each branch when its unit passes, or give that step to somebody.',
  notes: 'It opens `mergeWithin` after the claim, and closes when the branch is merged, squashed or deleted.',
  isAboutWork: true,
  check: {
    pass({ unit, unmergedBranch: branch, settings, timeAfterPass }) {
      if (branch === undefined) return [];
      return [
        {
          since: timeAfterPass(settings.mergeWithin),
          subject: branch,
          message: `It passed, and its branch ${branch} is still not merged after ${formatDuration(settings.mergeWithin)}.`,
          recommendation: `Merge ${branch}, or delete it if the work is no longer wanted.`,
          evidence: [{ path: unit.brief.path, expected: `${branch} merged`, observed: 'not merged' }],
        },
      ];
    },
  },
});

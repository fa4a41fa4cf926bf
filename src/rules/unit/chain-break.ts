import { formatTime } from '../../util/time.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'chain-break',
  effect: 'none',
  cause: 'infrastructure',
  channel: 'team-status',
  summary: 'The unit passed, and the agent named as next was never briefed.',
  proposal: 'File the next step from a script when a unit passes: it needs no judgment.',
  notes: 'It opens `chainWithin` after the claim, and closes when the follow-up arrives.',
  check: {
    pass({ unit: { id, next, brief }, isFollowed, settings, timeAfterPass }) {
      if (!next || isFollowed) return [];
      const since = timeAfterPass(settings.chainWithin);
      return [
        {
          since,
          subject: next,
          message: `It passed and names ${next} as next, but no brief after it had reached ${next} by ${formatTime(since)}.`,
          recommendation: `Dispatch the follow-up to ${next} with "after: ${id}".`,
          evidence: [{ path: brief.path, expected: `a brief for ${next} after ${id}`, observed: 'none' }],
        },
      ];
    },
  },
});

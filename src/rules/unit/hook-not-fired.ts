import { whyNoClaim } from '../../model/unit.js';
import { formatTime } from '../../util/time.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'hook-not-fired',
  effect: 'deviation',
  cause: 'infrastructure',
  channel: 'team-status',
  summary: 'The deliverables are sound, but nothing ever said that the work was finished.',
  proposal:
    'Test the stop hook in the way that these agents are really launched, or have the launcher write the claim.',
  notes: 'It is not raised where the reply is itself the claim; such a unit stalls.',
  check: {
    unclaimedWork: ({ unit, dueAt }) => [
      {
        message: `The deliverables are in place, but by ${formatTime(dueAt)} nothing had said that the work is finished.${whyNoClaim(unit)}`,
        recommendation:
          'Check the hook or step that should mark it finished: whatever waits for that is still waiting.',
        evidence: [{ path: unit.brief.path, expected: `the ${unit.claimSignal} signal`, observed: 'no claim' }],
      },
    ],
  },
});

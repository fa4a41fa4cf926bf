import { trendCheck } from '../trends.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'completions-thinning',
  effect: 'none',
  cause: 'systemic',
  channel: 'wiki',
  summary: 'Recent work is shorter than before, by more than chance explains.',
  notes: 'The last 7 days are [tested](team-checks.md#method) against the 28 before.',
  chart: 'typicalBytes',
  check: {
    trends: trendCheck(
      { replySize: 'reply', artifactSize: 'artifacts' },
      'Read a few recent ones beside older ones: either the work got smaller, or it is being cut short.',
    ),
  },
});

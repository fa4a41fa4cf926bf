import { trendCheck } from '../trends.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'corrections-rising',
  effect: 'none',
  cause: 'systemic',
  channel: 'wiki',
  summary: 'More of the recent units correct earlier ones than chance explains.',
  notes: 'The last 7 days are [tested](team-checks.md#method) against the 28 before.',
  chart: 'correctionRate',
  check: {
    trends: trendCheck(
      { corrections: 'corrected earlier work' },
      'Read what the corrections fix, and add a check for it to the briefs of the work that they correct.',
    ),
  },
});

import { trendCheck } from '../trends.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'retries-rising',
  effect: 'none',
  cause: 'systemic',
  channel: 'wiki',
  summary: 'More of the recent units needed another attempt than chance explains.',
  notes: 'The last 7 days are [tested](team-checks.md#method) against the 28 before.',
  chart: 'retryRate',
  check: {
    trends: trendCheck(
      { retries: 'took another attempt' },
      'Read why the first attempts were sent back, and fix what their briefs or tools have in common.',
    ),
  },
});

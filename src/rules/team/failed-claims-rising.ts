import { trendCheck } from '../trends.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'failed-claims-rising',
  effect: 'none',
  cause: 'systemic',
  channel: 'wiki',
  summary: 'More of the recent claims did not hold the first time than chance explains.',
  notes:
    'Those that were fixed since count too. The last 7 days are [tested](team-checks.md#method) against the 28 before.',
  chart: 'notHeldRate',
  check: {
    trends: trendCheck(
      { notHeld: 'had a first claim that did not hold' },
      'Look for what changed in the model, its instructions or the briefs: the work is being claimed before it is done.',
    ),
  },
});

import { defineRule } from '../rule.js';

export default defineRule({
  code: 'retries-rising',
  effect: 'none',
  cause: 'systemic',
  channel: 'wiki',
  summary: 'More of the recent units needed another attempt than chance explains.',
  check: {},
});

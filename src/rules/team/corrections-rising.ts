import { defineRule } from '../rule.js';

export default defineRule({
  code: 'corrections-rising',
  effect: 'none',
  cause: 'systemic',
  channel: 'wiki',
  summary: 'More of the recent units correct earlier ones than chance explains.',
  check: {},
});

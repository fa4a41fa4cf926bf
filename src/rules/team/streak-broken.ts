import { defineRule } from '../rule.js';

export default defineRule({
  code: 'streak-broken',
  effect: 'none',
  cause: 'systemic',
  channel: 'wiki',
  summary: 'The latest unit ended such a run.',
  check: {},
});

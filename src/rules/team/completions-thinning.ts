import { defineRule } from '../rule.js';

export default defineRule({
  code: 'completions-thinning',
  effect: 'none',
  cause: 'systemic',
  channel: 'wiki',
  summary: 'Recent work is shorter than before, by more than chance explains.',
  check: {},
});

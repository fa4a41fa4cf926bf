import { defineRule } from '../rule.js';

export default defineRule({
  code: 'stale-scratch',
  effect: 'none',
  cause: 'systemic',
  channel: 'work-log',
  summary: 'A scratch file that no brief names has been untouched for three days.',
  proposal: 'Have a script clear the scratch files that no brief names.',
  check: {},
});

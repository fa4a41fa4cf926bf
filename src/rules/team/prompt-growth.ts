import { defineRule } from '../rule.js';

export default defineRule({
  code: 'prompt-growth',
  effect: 'none',
  cause: 'systemic',
  channel: 'wiki',
  summary: "An agent's instructions grew by over a quarter in seven days.",
  proposal: 'Move whatever can be decided by rule out of the instructions and into a script.',
  check: {},
});

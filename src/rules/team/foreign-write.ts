import { defineRule } from '../rule.js';

export default defineRule({
  code: 'foreign-write',
  effect: 'none',
  cause: 'boundary',
  channel: 'team-status',
  summary: 'An agent changed the body of an item addressed to another.',
  proposal: "Keep one rule, that nobody writes into another's item, and have a script undo such writes.",
  check: {},
});

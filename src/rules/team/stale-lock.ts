import { defineRule } from '../rule.js';

export default defineRule({
  code: 'stale-lock',
  effect: 'none',
  cause: 'infrastructure',
  channel: 'team-status',
  summary: "A lock among the layout's files has outlived its owner.",
  proposal: 'Have each lock name its process, so that a dead one can be taken over.',
  check: {},
});

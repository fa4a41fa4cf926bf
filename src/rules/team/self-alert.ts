import { defineRule } from '../rule.js';

export default defineRule({
  code: 'self-alert',
  effect: 'none',
  cause: 'infrastructure',
  channel: 'team-status',
  summary: 'The auditor itself is not working as it should.',
  mayHideUnits: true,
  check: {},
});

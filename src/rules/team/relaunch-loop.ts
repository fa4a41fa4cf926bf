import { defineRule } from '../rule.js';

export default defineRule({
  code: 'relaunch-loop',
  effect: 'none',
  cause: 'systemic',
  channel: 'team-status',
  summary: 'Three launches in a row on one unit changed nothing.',
  proposal: 'Have the launcher stop, and ask a person, once a launch has changed nothing.',
  check: {},
});

import { defineRule } from '../rule.js';

export default defineRule({
  code: 'skill-drift',
  effect: 'none',
  cause: 'systemic',
  channel: 'wiki',
  summary: "An agent's copy of a skill differs from the team's.",
  proposal: 'Link to the shared skills, or copy them by script whenever they change.',
  check: {},
});

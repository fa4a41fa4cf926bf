import { defineRule } from '../rule.js';

export default defineRule({
  code: 'scaffold-incomplete',
  effect: 'none',
  cause: 'spec',
  channel: 'wiki',
  summary: "An agent's folder has no instructions.",
  proposal: "Create each agent's folder from one template that holds its instructions.",
  check: {},
});

import { defineRule } from '../rule.js';

export default defineRule({
  code: 'skill-contract',
  effect: 'none',
  cause: 'spec',
  channel: 'wiki',
  summary: 'A SKILL.md breaks the Agent Skills standard, or links to a missing file.',
  proposal: 'Run the audit on a skill before it is shared.',
  check: {},
});

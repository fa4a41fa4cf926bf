import { defineRule } from '../rule.js';

export default defineRule({
  code: 'wiki-inconsistent',
  effect: 'none',
  cause: 'spec',
  channel: 'wiki',
  summary: 'A link in the wiki leads nowhere.',
  proposal: 'Fix the links to a page in the same change that renames or removes it.',
  check: {},
});

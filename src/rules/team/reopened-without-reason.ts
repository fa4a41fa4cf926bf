import { defineRule } from '../rule.js';

export default defineRule({
  code: 'reopened-without-reason',
  effect: 'none',
  cause: 'boundary',
  channel: 'team-status',
  summary: 'A finished item was reopened with nothing added to say why.',
  proposal: 'Send work back as a new item that opens with what fell short.',
  check: {},
});

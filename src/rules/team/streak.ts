import { defineRule } from '../rule.js';

export default defineRule({
  code: 'streak',
  effect: 'none',
  cause: 'systemic',
  channel: 'wiki',
  summary: "An agent's or a wave's last three or more judged units share one fault.",
  check: {},
});

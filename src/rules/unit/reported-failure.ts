import { defineRule } from '../rule.js';

export default defineRule({
  code: 'reported-failure',
  effect: 'state',
  cause: 'execution',
  channel: 'team-status',
  summary: 'The agent said that it failed or is blocked.',
  proposal: 'Read the reasons together: a blocker that they share belongs in the setup or the brief.',
  check: {
    failure({ unit: { agent = 'The agent' }, report: { path, word, reason } }) {
      const said = [word, reason].filter(Boolean).join(': ');
      return [
        {
          message: `${agent} reports "${said}"${reason ? '' : ', and gives no reason'}${/[.。!]$/.test(reason ?? '') ? '' : '.'}`,
          recommendation: 'Clear what stands in the way, then dispatch the work again or cancel it.',
          evidence: [{ path, observed: said }],
          details: [said],
        },
      ];
    },
  },
});

import { defineRule } from '../rule.js';

export default defineRule({
  code: 'declared-no-op',
  effect: 'anomaly',
  cause: 'spec',
  channel: 'wiki',
  summary: 'The agent gave a reason why nothing had to change.',
  proposal: 'Check that the work is still needed before dispatching it.',
  check: {
    claim({ claim: { noOpReason, path }, isFailing }) {
      if (noOpReason === undefined || isFailing) return [];
      return [
        {
          message: `The agent says that nothing needed changing: ${noOpReason}`,
          recommendation: 'If the reason holds, find out why work that was already done got dispatched.',
          evidence: [{ path, observed: noOpReason }],
        },
      ];
    },
  },
});

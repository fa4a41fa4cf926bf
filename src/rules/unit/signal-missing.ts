import { defineRule } from '../rule.js';

export default defineRule({
  code: 'signal-missing',
  effect: 'deviation',
  cause: 'execution',
  channel: 'work-log',
  summary: 'The deliverables are sound, but another expected trace was not left.',
  proposal: 'Move the closing steps (archive, reply, done record) into one script that agents call.',
  restsOnAbsence: true,
  check: {
    missingSignal({ unit: { reply, replySpec, brief }, signal }) {
      const noReply = reply ? `${reply.path} ${reply.hollow ?? 'is from before this dispatch'}` : 'there is no reply';
      const observed =
        signal === 'outbox' ? noReply : signal === 'archive' ? 'the brief was not archived' : 'there is no done record';
      const { path } = signal === 'outbox' ? (reply ?? replySpec ?? brief) : brief;
      return [
        {
          subject: signal,
          message: `The ${signal} signal is missing: ${observed}.`,
          recommendation: `Remind the agent of this step, or leave "${signal}" out of the brief's signals.`,
          evidence: [{ path, expected: signal, observed }],
        },
      ];
    },
  },
});

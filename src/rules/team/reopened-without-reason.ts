import { MINUTE } from '../../util/time.js';
import { defineRule } from '../rule.js';

/** A reason is often written first and the status changed after it. */
export const REASON_MAY_PRECEDE = 5 * MINUTE;

export default defineRule({
  code: 'reopened-without-reason',
  effect: 'none',
  cause: 'boundary',
  channel: 'team-status',
  summary: 'A finished item was reopened with nothing added to say why.',
  proposal: 'Send work back as a new item that opens with what fell short.',
  notes:
    'The item must have been recorded while it was finished. A change to its body up to five minutes before it was reopened counts as a reason.',
  check: {
    reopened: (items) =>
      items.map(({ unit: { id, agent = 'its agent', brief }, reopenedAt }) => ({
        since: reopenedAt,
        subject: id,
        message: `${id} was finished and is open again, with nothing added to its body to say why.`,
        recommendation: `Write in the item what is wrong, or finish it again: as it stands, ${agent} will find nothing to do.`,
        evidence: [{ path: brief.path, expected: 'a reason in the body', observed: 'the same body as when finished' }],
      })),
  },
});

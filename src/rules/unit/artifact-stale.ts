import { formatTime } from '../../util/time.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'artifact-stale',
  effect: 'fail',
  cause: 'execution',
  channel: 'team-status',
  summary: 'Finished was claimed, and a deliverable is as it was before the dispatch.',
  proposal: 'Say in the brief what must change in each file, and have agents declare a no-op when nothing has to.',
  notes: 'So is a file that the brief has deleted, and that is still there.',
  check: {
    claim: ({ unit, claim, evidence }) =>
      (claim.noOpReason === undefined ? (evidence.work?.git?.undeleted ?? []) : []).map(({ text: path, line }) => ({
        subject: path,
        message: `${path} is still there, though the brief has it deleted.`,
        recommendation: `Ask ${unit.agent ?? 'the agent'} to delete it, or to say why it has to stay.`,
        evidence: [
          { path, expected: 'no file', observed: 'present' },
          { path: unit.brief.path, line },
        ],
      })),
    staleFile({ agent, deliverable, path, changedAt, dispatchedAt }) {
      const before = dispatchedAt === undefined ? 'this attempt' : `the dispatch at ${formatTime(dispatchedAt)}`;
      return [
        {
          subject: deliverable.path,
          message: `${path} has not changed since ${formatTime(changedAt)}, before ${before}.`,
          recommendation: `Ask ${agent} where the change went. If none was needed, it should say so as a no-op, with a reason.`,
          evidence: [
            { path, expected: 'a change after the dispatch', observed: `unchanged since ${formatTime(changedAt)}` },
          ],
        },
      ];
    },
  },
});

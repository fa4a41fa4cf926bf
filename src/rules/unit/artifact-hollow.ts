import { defineRule } from '../rule.js';

export default defineRule({
  code: 'artifact-hollow',
  effect: 'fail',
  cause: 'execution',
  channel: 'team-status',
  summary: 'Finished was claimed, and a deliverable has no real content.',
  proposal: 'Have agents write the deliverable last and whole, and report a blocker instead of leaving a stub.',
  check: {
    hollowFile: ({ agent, deliverable, path, why }) => [
      {
        subject: deliverable.path,
        message: `${path} ${why}.`,
        recommendation: `Send the work back to ${agent}: the file is there, but the result is not.`,
        evidence: [{ path, expected: 'real content', observed: why }],
      },
    ],
  },
});

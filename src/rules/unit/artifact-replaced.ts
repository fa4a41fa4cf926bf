import { defineRule } from '../rule.js';

export default defineRule({
  code: 'artifact-replaced',
  effect: 'deviation',
  cause: 'execution',
  channel: 'work-log',
  summary: 'A planned file is not there, and the claim states another that was not asked for.',
  proposal: 'Have the planner look at the code before it names files, and the agent say why it used others.',
  notes: 'Only in a layout with `guessedPaths`. Elsewhere it is `artifact-missing`.',
  check: {
    replacedFile: ({ agent, deliverable, path, standIn }) => [
      {
        subject: deliverable.path,
        message: `${path} does not exist, though the brief asks for it. The claim states ${standIn}, which may stand in for it.`,
        recommendation: `If ${standIn} does its job, correct the brief. If not, ask ${agent} to write ${path}.`,
        evidence: [{ path, expected: 'a file', observed: 'absent' }],
      },
    ],
  },
});

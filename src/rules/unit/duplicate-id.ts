import { defineRule } from '../rule.js';

export default defineRule({
  code: 'duplicate-id',
  effect: 'none',
  cause: 'spec',
  channel: 'team-status',
  summary: 'Another open brief has the same id, so its work is not audited.',
  proposal: 'Have whatever sends briefs take each id from one counter.',
  notes: 'A copy of the brief for the same agent does not count, nor a brief of another `attempt`.',
  check: {
    brief: ({ unit: { id, brief, duplicates = [] } }) =>
      duplicates.map((path) => ({
        subject: path,
        message: `${path} has the same id as ${brief.path}, so it is not audited, and a claim on ${id} could be for either.`,
        recommendation: `Give ${path} an id of its own. If the work was reassigned, remove the old brief.`,
        evidence: [
          { path, expected: 'an id of its own', observed: id },
          { path: brief.path, observed: id },
        ],
      })),
  },
});

import { defineRule } from '../rule.js';

export default defineRule({
  code: 'self-validation',
  effect: 'anomaly',
  cause: 'boundary',
  channel: 'wiki',
  summary: 'An agent was asked to review its own work.',
  proposal: 'Address every review to another agent than the one that did the work.',
  capability: 'cross-agent',
  check: {
    context: ({ unit: { agent = '', brief }, peers }) =>
      peers.ownWork.map((id) => ({
        subject: id,
        message: `${agent} reviews ${id}, which ${agent} did.`,
        recommendation: 'Send the review to an agent that does not share the context of the work.',
        evidence: [{ path: brief.path, expected: 'another reviewer', observed: agent }],
      })),
  },
});

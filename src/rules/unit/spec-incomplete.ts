import { defineRule } from '../rule.js';

export default defineRule({
  code: 'spec-incomplete',
  effect: 'anomaly',
  cause: 'spec',
  channel: 'wiki',
  summary: 'The brief is empty, or was sent with placeholders unfilled.',
  proposal: 'Have whatever sends briefs refuse one that is empty or still holds a placeholder.',
  check: {
    brief({ unit: { placeholders, brief }, isDraft }) {
      const [first, ...more] = placeholders;
      if (!first || isDraft) return [];
      return [
        {
          message: more.length > 0 ? `${first.message} It holds ${more.length} more.` : first.message,
          recommendation:
            'Fill the brief in before it is dispatched. The preflight command shows what a brief asks for.',
          evidence: placeholders.slice(0, 10).map(({ line }) => ({ path: brief.path, line })),
        },
      ];
    },
  },
});

import { formatTime, MINUTE } from '../../util/time.js';
import { listSome } from '../../util/words.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'skill-drift',
  effect: 'none',
  cause: 'systemic',
  channel: 'wiki',
  summary: "An agent's copy of a skill differs from the team's.",
  proposal: 'Link to the shared skills, or copy them by script whenever they change.',
  notes:
    "The team's skills are those under `skills/`, and a copy is a skill of the same name that the root or an agent loads.",
  check: {
    'skill-copies': (copies) =>
      copies.map(({ copy, original, differences, copyAt, originalAt, lag }) => {
        const since = Math.max(copyAt, originalAt);
        // A clone gives both nearly the same time, which says nothing of their order.
        const [which, recommendation] =
          Math.abs(copyAt - originalAt) < MINUTE
            ? ['Their times do not show which is behind.', 'Compare the two, and keep one version in both places.']
            : copyAt < originalAt
              ? [
                  `The copy is behind by ${lag}: the team's changed on ${formatTime(since)}.`,
                  `Copy ${original}/ over it again, or replace it with a link.`,
                ]
              : [
                  `The team's is behind by ${lag}: the copy changed on ${formatTime(since)}.`,
                  `Take the change into ${original}/ for everyone, or undo it in the copy.`,
                ];
        return {
          since,
          subject: copy,
          message: `${copy}/ differs from ${original}/ in ${listSome(differences.map(({ name }) => name))}. ${which}`,
          recommendation,
          evidence: differences.slice(0, 10).map(({ name, isInCopy, isInOriginal }) => ({
            path: `${copy}/${name}`,
            expected: `as in ${original}/`,
            observed: !isInCopy ? 'absent' : isInOriginal ? 'different' : 'only in the copy',
          })),
        };
      }),
  },
});

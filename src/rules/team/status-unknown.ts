import { groupBy } from '../../util/collections.js';
import { compare, count, fold, formatNumber, listSome } from '../../util/words.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'status-unknown',
  effect: 'none',
  cause: 'infrastructure',
  channel: 'wiki',
  summary: 'A layout cannot read the statuses of its units, so finished work may be going unaudited.',
  notes: 'More units have a status that the layout does not know than have ended, or no unit has a status at all.',
  mayHideUnits: true,
  check: {
    statuses: (layouts) =>
      layouts.flatMap(({ layout, isOnlyClaim, total, unclaimed }) => {
        const unknown = unclaimed.filter(({ unknownStatus }) => unknownStatus !== undefined);
        const hasNone = isOnlyClaim && unclaimed.length === total && unclaimed.every(({ status }) => !status);
        const units = unknown.length > total - unclaimed.length ? unknown : hasNone ? unclaimed : [];
        if (units.length === 0) return [];
        const words = [...groupBy(unknown, ({ unknownStatus = '' }) => fold(unknownStatus))]
          .sort(([a, these], [b, those]) => those.length - these.length || compare(a, b))
          .map(([word, same]) => `"${word}" (${formatNumber(same.length)})`);
        return {
          since: units.reduce((first, { brief }) => Math.min(first, brief.time), Infinity),
          subject: layout,
          ...(unknown.length > 0
            ? {
                message: `The ${layout} layout does not know the status of ${formatNumber(unknown.length)} of its ${count(total, 'unit')}, and takes none of those as finished: ${listSome(words, 5)}.`,
                recommendation: `Say what each word means under the layout's \`statuses\`. \`a7sus4 layouts ${layout}\` prints the layout.`,
              }
            : {
                message: `The ${layout} layout finds no status in its ${count(total, 'unit')}, so none can be seen to finish.`,
                recommendation: `Name the key that holds the status under the layout's \`fields\`, or choose another \`claim\`. \`a7sus4 layouts ${layout}\` prints the layout.`,
              }),
          evidence: units
            .toSorted((a, b) => compare(a.key, b.key))
            .slice(0, 10)
            .map(({ brief: { path, line }, unknownStatus = 'none' }) => ({
              path,
              line,
              expected: 'a status that the layout knows',
              observed: unknownStatus,
            })),
        };
      }),
  },
});

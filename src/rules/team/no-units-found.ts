import { count, listSome } from '../../util/words.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'no-units-found',
  effect: 'none',
  cause: 'infrastructure',
  channel: 'wiki',
  summary: 'A layout finds no unit, so nothing in it is audited.',
  notes: 'It is not raised for a layout whose folder is there and still has no brief.',
  mayHideUnits: true,
  check: {
    'empty-layouts': ({ layouts, teamHasUnits, now }) =>
      layouts.flatMap(({ name, lookedFor, files }) => {
        const about = { since: now, subject: name };
        if (files.length > 0)
          return {
            ...about,
            message: `The ${name} layout matches ${count(files.length, 'file')}, but reads no unit there: ${listSome(files)}.`,
            recommendation: `Compare the files with the layout, which \`a7sus4 layouts ${name}\` prints, and correct it in a7sus4.yaml.`,
            evidence: files.slice(0, 10).map((path) => ({ path, expected: 'a unit', observed: 'none' })),
          };
        if (teamHasUnits || layouts.some((one) => one.files.length > 0 || one.hasPlaceForBriefs)) return [];
        return {
          ...about,
          message: `The ${name} layout finds no unit: there is nothing at ${lookedFor}.`,
          recommendation:
            'If the team has briefs, check the root and `layouts` in a7sus4.yaml. `a7sus4 layouts` counts what each layout finds.',
          evidence: [{ path: '.', expected: lookedFor, observed: 'no such file' }],
        };
      }),
  },
});

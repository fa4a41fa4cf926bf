import { count, listSome } from '../../util/words.js';
import { defineRule, type TimedFindingText } from '../rule.js';

const inFiles = (layouts: { name: string; files: string[] }[], since: number): TimedFindingText[] =>
  layouts
    .filter(({ files }) => files.length > 0)
    .map(({ name, files }) => ({
      since,
      subject: name,
      message: `The ${name} layout matches ${count(files.length, 'file')}, but reads no unit there: ${listSome(files)}.`,
      recommendation: `Compare the files with the layout, which \`a7sus4 layouts ${name}\` prints, and correct it in a7sus4.yaml.`,
      evidence: files.slice(0, 10).map((path) => ({ path, expected: 'a unit', observed: 'none' })),
    }));

export default defineRule({
  code: 'no-units-found',
  effect: 'none',
  cause: 'infrastructure',
  channel: 'wiki',
  summary: 'A layout finds no unit where it looks, so the work there is not audited.',
  notes: 'It is not raised for a layout whose folder is there and still has no brief.',
  mayHideUnits: true,
  check: {
    'skipped-files': ({ layouts, now }) => inFiles(layouts, now),
    'empty-layouts': ({ layouts, teamHasUnits, now }) =>
      teamHasUnits || layouts.some(({ files, hasPlaceForBriefs }) => files.length > 0 || hasPlaceForBriefs)
        ? inFiles(layouts, now)
        : layouts.map(({ name, lookedFor }) => ({
            since: now,
            subject: name,
            message: `The ${name} layout finds no unit: there is nothing at ${lookedFor}.`,
            recommendation:
              'If the team has briefs, check the root and `layouts` in a7sus4.yaml. `a7sus4 layouts` counts what each layout finds.',
            evidence: [{ path: '.', expected: lookedFor, observed: 'no such file' }],
          })),
  },
});

import { describe, expect, it } from 'vitest';
import { readProse } from '../../../src/text/prose/read.js';

const shapeOf = ({ lengths, sections, sectionCount }) => [
  ...lengths.map(({ min = '', max = '', unit }) => `${min}..${max} ${unit}`),
  ...(sectionCount ? [`#${sectionCount.count}`] : []),
  ...(sections.length > 0 ? [`[${sections.map(({ name }) => name).join('|')}]`] : []),
];

/** A reading in one line: `a.md ..200 words #2 [Goal|Risks]; update b.ts; remove c.ts; reply 80..120 words`. */
export function summary(brief) {
  const { files, removed, reply } = readProse(brief);
  return [
    ...files.map(({ path, intent, shape }) => [...(intent === 'write' ? [] : [intent]), path, ...shapeOf(shape)]),
    ...removed.map((path) => ['remove', path]),
    ...(shapeOf(reply).length > 0 ? [['reply', ...shapeOf(reply)]] : []),
  ]
    .map((parts) => parts.join(' '))
    .join('; ');
}

/** Each line of `rows` is `brief ==> summary`, or a brief alone if it asks for nothing. ⏎ is a line end, ´ a backtick. */
export function reads(title, rows) {
  const cases = rows
    .trim()
    .split('\n')
    .map((row) => row.split('==>').map((side) => side.trim()));
  describe(title, () => {
    for (const [brief, expected = ''] of cases) {
      it(`reads "${brief}" as ${expected || 'nothing'}`, () => {
        expect(summary(brief.replaceAll('⏎', '\n').replaceAll('´', '`'))).toBe(expected);
      });
    }
  });
}

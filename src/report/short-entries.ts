// The short form of a long audit: one entry for each code, with a few of its cases.
import type { Problem } from '../model/problem.js';
import { compareCodes, isShared } from '../rules/traits.js';
import { groupBy } from '../util/collections.js';
import { count, formatNumber, truncate } from '../util/words.js';
import type { Item, Text } from './blocks.js';
import { codeTag, sharedLine } from './entries.js';
import { featureOf, subjectNames } from './unit-names.js';

const LONGEST_MESSAGE = 220;

/** One case from each feature, or with each message, before a second like it. */
function examplesOf(problems: readonly Problem[], most: number): Problem[] {
  const groups = [...groupBy(problems, (one) => (one.unit && featureOf(one.unit)) ?? one.findings[0].message).values()];
  const firsts = groups.sort((a, b) => b.length - a.length).map(([first]) => first);
  return [...new Set([...firsts, ...problems])].slice(0, most);
}

const exampleLine = ({ subject, findings: [first, ...rest] }: Problem, isOnly: boolean): Text => [
  ...(isOnly ? [] : [{ text: subject, tone: 'strong' } as const, ': ']),
  truncate(first.message, LONGEST_MESSAGE),
  rest.length > 0 ? ` And ${formatNumber(rest.length)} more.` : '',
];

/** An entry for each code. They share `examples` cases, with at least one each unless that is 0. */
export function shortEntries(problems: readonly Problem[], examples: number): Item[] {
  const byCode = [...groupBy(problems, ({ code }) => code)].sort(([a], [b]) => compareCodes(a, b));
  const each = examples > 0 ? Math.max(1, Math.floor(examples / byCode.length)) : 0;
  return byCode.map(([code, same]): Item => {
    if (isShared({ code })) return { text: [{ text: code, tone: 'faint' }, ' ', sharedLine(same)] };
    const cases = `${count(same.length, same[0].unit ? 'unit' : 'case')}: ${subjectNames(same)}`;
    const shown = examplesOf(same, each);
    // The advice is for the case just above it.
    const advice = shown
      .slice(-1)
      .map(({ findings }): Text => ({ text: `To do: ${findings[0].recommendation}`, tone: 'faint' }));
    return {
      text: [codeTag(same[0].findings), ` in ${cases}`],
      details: [...shown.map((one) => exampleLine(one, same.length === 1)), ...advice],
    };
  });
}

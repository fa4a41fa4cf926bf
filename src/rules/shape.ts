import { finding } from '../model/finding.js';
import type { Finding } from '../model/report.js';
import { LENGTH_UNITS, type LengthRule, type Shape } from '../model/requirements.js';
import type { Deliverable } from '../model/unit.js';
import { count, formatNumber, listSome } from '../util/words.js';
import { measure } from '../text/length.js';
import { countSections, missingSections } from '../text/sections.js';

const NOUN = { words: 'word', chars: 'character', lines: 'line' } as const;

/** Each unit's rules as one: the highest minimum and the lowest maximum. */
export function tightest({ lengths }: Shape): LengthRule[] {
  return LENGTH_UNITS.flatMap((unit) => {
    const rules = lengths.filter((rule) => rule.unit === unit);
    const bound = (key: 'min' | 'max', pick: (a: number, b: number) => number): number | undefined =>
      rules.reduce<number | undefined>(
        (best, rule) => (rule[key] === undefined ? best : pick(best ?? rule[key], rule[key])),
        undefined,
      );
    return rules[0] ? [{ unit, min: bound('min', Math.max), max: bound('max', Math.min), line: rules[0].line }] : [];
  });
}

export const isImpossible = ({ min = 0, max = Infinity }: LengthRule): boolean => min > max;

export function describeLength({ unit, min, max }: LengthRule): string {
  if (min === undefined) return `at most ${count(max ?? 0, NOUN[unit])}`;
  return max === undefined ? `at least ${count(min, NOUN[unit])}` : `${formatNumber(min)} to ${count(max, NOUN[unit])}`;
}

const cited = (text: string, line: number | undefined): string =>
  line === undefined ? text : `${text} (line ${line})`;

/** The shape's requirements in words, each citing its line when it was read from prose. */
export function describeShape({ lengths, sections, sectionCount }: Shape): string[] {
  return [
    ...lengths.map((rule) => cited(describeLength(rule), rule.line)),
    ...(sectionCount ? [cited(count(sectionCount.count, 'section'), sectionCount.line)] : []),
    ...(sections[0] ? [cited(`sections ${sections.map(({ name }) => name).join(', ')}`, sections[0].line)] : []),
  ];
}

export const hasDemands = ({ lengths, sections, sectionCount }: Shape): boolean =>
  lengths.length > 0 || sections.length > 0 || sectionCount !== undefined;

interface Measured {
  findings: Finding[];
  /** What was counted, such as "412 words". */
  facts: string[];
}

/** Holds the text found at `path` to the length and sections that the brief asks for. */
export function checkShape({ path: subject, shape }: Deliverable, path: string, text: string): Measured {
  const { findings, facts }: Measured = { findings: [], facts: [] };
  for (const rule of tightest(shape)) {
    const length = measure(text, rule.unit, path);
    const observed = count(length, NOUN[rule.unit]);
    facts.push(observed);
    const side = length < (rule.min ?? 0) ? 'under' : length > (rule.max ?? Infinity) ? 'over' : undefined;
    if (!side || isImpossible(rule)) continue;
    findings.push(
      finding(`length-${side}`, {
        subject,
        message: `${path} has ${observed}; the brief asks for ${cited(describeLength(rule), rule.line)}.`,
        recommendation: `Have it ${side === 'under' ? 'filled out' : 'cut down'} if the length matters; if not, loosen the bounds in later briefs.`,
        evidence: [{ path, expected: describeLength(rule), observed }],
      }),
    );
  }
  return { findings: [...findings, ...checkSections(shape, subject, path, text)], facts };
}

function checkSections({ sections, sectionCount }: Shape, subject: string, path: string, text: string): Finding[] {
  const missing = (message: string, evidence: Finding['evidence']): Finding[] => [
    finding('section-missing', {
      subject,
      message,
      recommendation: 'Ask the agent to write what is missing.',
      evidence,
    }),
  ];
  if (sections.length > 0) {
    const gaps = missingSections(
      text,
      sections.map(({ name }) => name),
    );
    if (gaps.length === 0) return [];
    const names = gaps.map(({ name, problem }) => `"${name}"${problem === 'empty' ? ' (a heading with no body)' : ''}`);
    return missing(
      `${path} lacks ${cited(count(gaps.length, 'required section'), sections[0]?.line)}: ${listSome(names, 8)}.`,
      gaps.map(({ name, problem }) => ({ path, expected: `section "${name}"`, observed: problem })),
    );
  }
  const found = sectionCount && countSections(text);
  if (found === undefined || !sectionCount || found >= sectionCount.count) return [];
  const [expected, observed] = [count(sectionCount.count, 'section'), count(found, 'section')];
  return missing(`${path} has ${observed}; the brief asks for ${cited(expected, sectionCount.line)}.`, [
    { path, expected, observed },
  ]);
}

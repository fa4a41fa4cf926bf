import { count, formatNumber } from '../util/words.js';

export const LENGTH_UNITS = ['words', 'chars', 'lines'] as const;
export type LengthUnit = (typeof LENGTH_UNITS)[number];

/** Inclusive, with the allowance for "about" already applied. */
export interface Bounds {
  min?: number;
  max?: number;
}

/** `line`, wherever it appears here, is the line of the brief that a requirement was read from, counted from 1. */
export interface LengthRule extends Bounds {
  unit: LengthUnit;
  line?: number;
}

/** What a brief asks of one file's content. */
export interface Shape {
  lengths: LengthRule[];
  sections: { name: string; line?: number }[];
  sectionCount?: { count: number; line?: number };
  /** Text that must be in it. */
  contains?: string[];
}

/**
 * How firmly a brief asks for a file.
 * - `write`: it must exist, be fresh and have content.
 * - `update`: the same if it exists, but its absence is only noted.
 * - `label`: known only from a `File:` label, so checked for presence alone.
 */
export type Intent = 'write' | 'update' | 'label';

/** Something said about one line of a brief. */
export interface Remark {
  message: string;
  line?: number;
}

/** What the prose of a brief asks for. */
export interface ProseReading {
  /** Each path once, as written but for a `:110` suffix. */
  files: { path: string; intent: Intent; line: number; shape: Shape }[];
  /** What is asked of the agent's reply, or of its work when the brief names no file. */
  reply: Shape;
  /** Paths that the brief has the agent delete, or move or rename away. */
  removed: string[];
  /** What looked like a requirement and was not understood, and so binds nothing. */
  doubts: Remark[];
}

export const noShape = (): Shape => ({ lengths: [], sections: [] });

export const hasDemands = ({ lengths, sections, sectionCount, contains }: Shape): boolean =>
  lengths.length > 0 || sections.length > 0 || (sectionCount ?? contains) !== undefined;

/** For each unit of length, its rules as one: the highest minimum and the lowest maximum. */
export function tightest({ lengths }: Shape): LengthRule[] {
  return LENGTH_UNITS.flatMap((unit) => {
    const rules = lengths.filter((rule) => rule.unit === unit);
    const bound = (key: 'min' | 'max'): number | undefined => {
      const given = rules.flatMap((rule) => rule[key] ?? []);
      return given.length > 0 ? (key === 'min' ? Math.max : Math.min)(...given) : undefined;
    };
    return rules[0] ? [{ unit, min: bound('min'), max: bound('max'), line: rules[0].line }] : [];
  });
}

export const isImpossible = ({ min = 0, max = Infinity }: LengthRule): boolean => min > max;

export const formatLength = (length: number, unit: LengthUnit): string =>
  count(length, { words: 'word', chars: 'character', lines: 'line' }[unit]);

export function describeLength({ unit, min, max }: LengthRule): string {
  if (min === undefined) return `at most ${formatLength(max ?? 0, unit)}`;
  return max === undefined
    ? `at least ${formatLength(min, unit)}`
    : `${formatNumber(min)} to ${formatLength(max, unit)}`;
}

export const withLine = (text: string, line: number | undefined): string =>
  line === undefined ? text : `${text} (line ${line})`;

/** The shape's requirements in words, each citing its line when it was read from prose. */
export function describeShape({ lengths, sections, sectionCount, contains = [] }: Shape): string[] {
  return [
    ...lengths.map((rule) => withLine(describeLength(rule), rule.line)),
    ...(sectionCount ? [withLine(count(sectionCount.count, 'section'), sectionCount.line)] : []),
    ...(sections[0] ? [withLine(`sections ${sections.map(({ name }) => name).join(', ')}`, sections[0].line)] : []),
    ...contains.map((text) => `containing "${text}"`),
  ];
}

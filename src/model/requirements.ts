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

// Splits a file into the parts that each describe one unit.
import type { Fields, Parsed } from '../text/fields.js';
import { MIB } from '../util/file-contents.js';
import { formatOf, parseContent, type Content } from './content.js';
import type { FileRule, Match } from './layout.js';
import { sectionsIn, tasksIn } from './markdown-parts.js';
import type { Captures } from './pattern.js';
import { rowsIn } from './rows.js';

/** The whole file, or one of its rows, task lines or sections. Its fields are under the team's own keys. */
export interface Part extends Content {
  /** Those of the file's path, and its own. */
  captures: Captures;
  /** Where it starts, unless it is the whole file. */
  line?: number;
  /** The mappings that hold it, the nearest first. */
  outer?: Fields[];
  /** Other parts are nested under it. */
  isParent?: boolean;
  /** Why this row cannot be read. */
  cause?: string;
}

/** Whether a rule's files may hold many units. */
export const holdsMany = (rule: FileRule, path: string): boolean =>
  (rule.under ?? rule.tasks ?? rule.headings) !== undefined || formatOf(rule, path) === 'jsonl';

/** The most bytes that a file of briefs or records may have. */
export const sizeLimit = (matches: readonly Match[], path: string): number =>
  matches.some(({ rule }) => holdsMany(rule, path)) ? 64 * MIB : MIB;

export function partsOf(match: Match, path: string, text: string): Parsed<{ parts: Part[] }> {
  const { rule, captures } = match;
  const isSplitAsText = (rule.tasks ?? rule.headings) !== undefined;
  if (holdsMany(rule, path) && !isSplitAsText) return rowsIn(match, path, text);
  const content = parseContent(match, path, text);
  if (!content.ok) return content;
  const { fields, body, bodyLine } = content;
  const whole = { fields, body, bodyLine, captures };
  return {
    ok: true,
    parts: !isSplitAsText ? [whole] : rule.tasks ? tasksIn(match, whole, text) : sectionsIn(match, whole, text),
  };
}

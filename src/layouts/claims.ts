import { fold } from '../util/words.js';
import { readDoneRecord } from './companions.js';
import { formatOf } from './content.js';
import type { FileRule, Match } from './layout.js';
import { holdsMany, partsOf, type Part } from './parts.js';
import { fill } from './pattern.js';
import { idByRule, isWanted, recordOf } from './records.js';
import { rowOfLine } from './rows.js';

/** The little that a past version of a layout's file needs to say of one unit. */
export interface Entry {
  /** Folded. */
  id: string;
  isBrief: boolean;
  isClaim: boolean;
  title?: string;
}

/** Whether the text of a file is needed to know its entries. */
export const needsText = ({ rule }: Match, path: string): boolean =>
  rule.role === 'brief' || (rule.role === 'record' && holdsMany(rule, path));

function entriesOfPart(match: Match, path: string, part: Part, text: string): Entry[] {
  const { layout, rule } = match;
  if (!isWanted(match, part)) return [];
  if (rule.role !== 'brief') {
    const read = readDoneRecord(match, { path, time: 0, size: 0 }, part);
    return (read.ok && layout.claim.includes('record') ? read.readings : []).flatMap(({ keys: [id], statusReport }) =>
      id !== undefined && statusReport?.kind === 'finished' ? { id, isBrief: false, isClaim: true } : [],
    );
  }
  const read = recordOf(match, part, text);
  if (!read.ok || !read.record) return [];
  const { id, status, fields } = read.record;
  const isFinished = layout.claim.includes('status') && status === 'finished';
  const isMoved = Boolean(rule.archived) && layout.claim.includes('move');
  return [{ id: fold(id), isBrief: true, isClaim: isFinished || isMoved, title: fields.title }];
}

/** The entries of each line of the JSON Lines file that a rule read last. Its next version has nearly the same lines. */
const lastRead = new WeakMap<FileRule, { path: string; byLine: Map<string, Entry[]> }>();

function entriesOfLines(match: Match, path: string, text: string): Entry[] {
  const last = lastRead.get(match.rule);
  const isByPlace = [match.layout.id, ...(match.rule.id ?? [])].some((id) => id.includes('<n>'));
  const known = last?.path === path && !isByPlace ? last.byLine : undefined;
  const byLine = new Map<string, Entry[]>();
  lastRead.set(match.rule, { path, byLine });
  return text.split('\n').flatMap((line, index) => {
    const entries =
      known?.get(line) ?? rowOfLine(match, line, index + 1).flatMap((part) => entriesOfPart(match, path, part, line));
    byLine.set(line, entries);
    return entries;
  });
}

/** Which units a file describes, and which it claims. It reads no prose, and so is much quicker than making units. */
export function entriesOf(match: Match, path: string, text: string): Entry[] {
  const { layout, rule, captures } = match;
  if (rule.role === 'activity') return [];
  if (rule.role !== 'brief' && !needsText(match, path)) {
    const id = idByRule(match, { captures, fields: {} }) ?? fill(layout.id, captures);
    return id !== undefined && layout.claim.includes(rule.role)
      ? [{ id: fold(id), isBrief: false, isClaim: true }]
      : [];
  }
  if (formatOf(rule, path) === 'jsonl') return entriesOfLines(match, path, text);
  const split = partsOf(match, path, text);
  return split.ok ? split.parts.flatMap((part) => entriesOfPart(match, path, part, text)) : [];
}

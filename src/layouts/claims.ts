import { fold } from '../util/words.js';
import { idOf } from './brief.js';
import { parseContent, qualifies } from './content.js';
import type { Match } from './layout.js';
import { fill } from './pattern.js';
import { recordsOf } from './records.js';

/** The little that a past version of a layout's file needs to say of one unit. */
export interface Entry {
  /** Folded. */
  id: string;
  isBrief: boolean;
  isClaim: boolean;
  title?: string;
}

/** Whether the text of a file is needed to know its entries. */
export const needsText = ({ rule }: Match): boolean => rule.role === 'brief';

/** Which units a file describes, and which it claims. It reads no prose, and so is much quicker than making units. */
export function entriesOf(match: Match, path: string, text: string): Entry[] {
  const { layout, rule, captures } = match;
  if (rule.role === 'activity') return [];
  if (rule.role !== 'brief') {
    const id = fill(layout.id, captures);
    return id !== undefined && layout.claim.includes(rule.role)
      ? [{ id: fold(id), isBrief: false, isClaim: true }]
      : [];
  }
  const content = parseContent(match, path, text);
  const split =
    content.ok && qualifies(match, content.fields) && recordsOf(match, { path, time: 0, size: 0 }, content, text);
  return (split && split.ok ? split.records : []).flatMap((record) => {
    const [id, { status, title }] = [idOf(layout, record), record.fields];
    const isFinished =
      status !== undefined && layout.claim.includes('status') && layout.statusOf(status) === 'finished';
    const isMoved = Boolean(rule.archived) && layout.claim.includes('move');
    return id === undefined ? [] : { id: fold(id), isBrief: true, isClaim: isFinished || isMoved, title };
  });
}

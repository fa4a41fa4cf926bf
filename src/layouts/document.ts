import { posix } from 'node:path';
import type { Mark, Problem, Reply, Statement } from '../model/unit.js';
import { readBriefs, type Brief } from './brief.js';
import { readRecord, readReply } from './companions.js';
import { parseContent, qualifies } from './content.js';
import { keysOf } from './keys.js';
import type { Match, Rule } from './layout.js';
import { fill } from './pattern.js';

/** What one file, or one task line of it, tells a layout. */
export interface Document {
  rule: Rule;
  mark: Mark;
  /** Folded ids. A brief's own id comes first, then others that its replies may use; a reply's are in order of trust. */
  keys: string[];
  brief?: Brief;
  reply?: Reply;
  statement?: Statement;
  problem?: Problem;
  note?: string;
  /** The id as written, for a brief. */
  id?: string;
}

export type Reading = Omit<Document, 'rule' | 'mark'>;

/** A file's text; or why there is none; or neither, for a reply too large to read. */
export interface Source {
  text?: string;
  cause?: string;
}

export function readDocuments(match: Match, mark: Mark, source: Source): Document[] {
  const { rule } = match;
  return read(match, mark, source).map(({ keys, brief, reply, statement, problem, note, id }) => {
    return { rule, mark, keys, brief, reply, statement, problem, note, id };
  });
}

function read(match: Match, mark: Mark, { text, cause }: Source): Reading[] {
  const { layout, rule, captures } = match;
  const pathId = fill(layout.id, captures);
  if (rule.role === 'activity') return [{ keys: keysOf(pathId) }];

  const unreadable = (why: string, writtenAt?: number): Reading[] => {
    const id =
      rule.role === 'brief' ? (pathId ?? posix.join(posix.dirname(mark.path), posix.parse(mark.path).name)) : pathId;
    return [{ id, keys: keysOf(id), problem: { path: mark.path, cause: why, writtenAt } }];
  };
  if (cause !== undefined) return unreadable(cause);
  if (text === undefined) return rule.role === 'reply' ? readReply(match, mark) : [];

  const content = parseContent(match, mark.path, text);
  if (!content.ok) {
    // A reply is the agent's prose: front matter that does not parse is only more of it.
    const isProse = rule.role === 'reply' && /\.(md|markdown|txt)$/i.test(mark.path) && !rule.where;
    return isProse
      ? readReply(match, mark, { fields: {}, body: text, bodyLine: 1 })
      : unreadable(content.cause, mark.time);
  }
  if (!qualifies(match, content.fields)) return [];
  if (rule.role === 'reply') return readReply(match, mark, content, text);
  const result = rule.role === 'brief' ? readBriefs(match, mark, content, text) : readRecord(match, mark, content);
  return result.ok ? result.readings : unreadable(result.cause, mark.time);
}

import { posix } from 'node:path';
import type { FileVersion, Unreadable, Reply, StatusReport } from '../model/unit.js';
import { readBriefs, type Brief } from './brief.js';
import { readRecord, readReply } from './companions.js';
import { parseContent, qualifies } from './content.js';
import { keysOf } from './keys.js';
import type { Match, FileRule } from './layout.js';
import { fill } from './pattern.js';

/** What one file, or one task line of it, tells a layout. */
export interface Document {
  rule: FileRule;
  file: FileVersion;
  /** Folded ids. A brief's own id comes first, then others that its replies may use; a reply's are in order of trust. */
  keys: string[];
  brief?: Brief;
  reply?: Reply;
  statusReport?: StatusReport;
  problem?: Unreadable;
  note?: string;
  /** The id as written, for a brief. */
  id?: string;
}

export type Reading = Omit<Document, 'rule' | 'file'>;

/** A file's text; or why there is none; or neither, for a reply too large to read. */
export interface Source {
  text?: string;
  cause?: string;
}

export function readDocuments(match: Match, file: FileVersion, source: Source): Document[] {
  const { rule } = match;
  return read(match, file, source).map(({ keys, brief, reply, statusReport, problem, note, id }) => {
    return { rule, file, keys, brief, reply, statusReport, problem, note, id };
  });
}

function read(match: Match, file: FileVersion, { text, cause }: Source): Reading[] {
  const { layout, rule, captures } = match;
  const pathId = fill(layout.id, captures);
  if (rule.role === 'activity') return [{ keys: keysOf(pathId) }];

  const unreadable = (why: string, writtenAt?: number): Reading[] => {
    const id =
      rule.role === 'brief' ? (pathId ?? posix.join(posix.dirname(file.path), posix.parse(file.path).name)) : pathId;
    return [{ id, keys: keysOf(id), problem: { path: file.path, cause: why, writtenAt } }];
  };
  if (cause !== undefined) return unreadable(cause);
  if (text === undefined) return rule.role === 'reply' ? readReply(match, file) : [];

  const content = parseContent(match, file.path, text);
  if (!content.ok) {
    // A reply is the agent's prose: front matter that does not parse is only more of it.
    const isProse = rule.role === 'reply' && /\.(md|markdown|txt)$/i.test(file.path) && !rule.where;
    return isProse
      ? readReply(match, file, { fields: {}, body: text, bodyLine: 1 })
      : unreadable(content.cause, file.time);
  }
  if (!qualifies(match, content.fields)) return [];
  if (rule.role === 'reply') return readReply(match, file, content, text);
  const result = rule.role === 'brief' ? readBriefs(match, file, content, text) : readRecord(match, file, content);
  return result.ok ? result.readings : unreadable(result.cause, file.time);
}

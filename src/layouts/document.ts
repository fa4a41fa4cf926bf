import { posix } from 'node:path';
import type { FileVersion, Reply, StatusReport, Unreadable } from '../model/unit.js';
import { readBrief, type Brief } from './brief.js';
import { readDoneRecord, readReply } from './companions.js';
import { parseContent, qualifies } from './content.js';
import { keysOf } from './keys.js';
import type { FileRule, Match } from './layout.js';
import { fill } from './pattern.js';
import { recordsOf, type SourceRecord } from './records.js';

/** What one record tells a layout: a brief, a reply, a done record, or only a sign of activity. */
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
export interface FileText {
  text?: string;
  cause?: string;
}

/** Spelt out so that every document has the same shape, which is much quicker. */
const toDocument = (
  rule: FileRule,
  file: FileVersion,
  { keys, brief, reply, statusReport, problem, note, id }: Reading,
): Document => ({
  rule,
  file,
  keys,
  brief,
  reply,
  statusReport,
  problem,
  note,
  id,
});

/** The documents in a file. One of `previous`, from the file's last version, is returned itself if its record is unchanged. */
export function readDocuments(
  match: Match,
  file: FileVersion,
  { text, cause }: FileText,
  previous: readonly Document[] = [],
): Document[] {
  const { layout, rule, captures } = match;
  const documents = (readings: Reading[]): Document[] => readings.map((reading) => toDocument(rule, file, reading));
  const pathId = fill(layout.id, captures);
  if (rule.role === 'activity') return documents([{ keys: keysOf(pathId) }]);

  const unreadable = (why: string, writtenAt?: number): Document[] => {
    const id =
      rule.role === 'brief' ? (pathId ?? posix.join(posix.dirname(file.path), posix.parse(file.path).name)) : pathId;
    return documents([{ id, keys: keysOf(id), problem: { path: file.path, cause: why, writtenAt } }]);
  };
  if (cause !== undefined) return unreadable(cause);
  if (text === undefined) return rule.role === 'reply' ? documents(readReply(match, file)) : [];

  const content = parseContent(match, file.path, text);
  if (!content.ok) {
    // A reply is the agent's prose: front matter that does not parse is only more of it.
    const isProse = rule.role === 'reply' && /\.(md|markdown|txt)$/i.test(file.path) && !rule.where;
    return isProse
      ? documents(readReply(match, file, { fields: {}, body: text, bodyLine: 1 }))
      : unreadable(content.cause, file.time);
  }
  if (!qualifies(match, content.fields)) return [];
  if (rule.role === 'reply') return documents(readReply(match, file, content, text));
  if (rule.role === 'record') {
    const read = readDoneRecord(match, file, content);
    return read.ok ? documents(read.readings) : unreadable(read.cause, file.time);
  }
  const split = recordsOf(match, file, content, text);
  return split.ok ? readBriefs(match, split.records, previous) : unreadable(split.cause, file.time);
}

/** A row keeps its time while its content stays the same. Where every row counts as started, any edit is activity for all. */
function readBriefs(match: Match, records: SourceRecord[], previous: readonly Document[]): Document[] {
  const rows = match.rule.started
    ? []
    : previous.filter(({ rule, brief }) => rule === match.rule && brief?.line !== undefined);
  const byLine = new Map(rows.map((row) => [row.brief?.line, row]));
  const timeByHash = new Map(rows.map(({ file }) => [file.hash, file.time]));
  return records.flatMap((record) => {
    const same = byLine.get(record.line);
    if (same && same.file.hash === record.version.hash) return same;
    const time = timeByHash.get(record.version.hash);
    const dated = time === undefined ? record : { ...record, version: { ...record.version, time } };
    return readBrief(match, dated).map((reading) => toDocument(match.rule, dated.version, reading));
  });
}

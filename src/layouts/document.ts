import { posix } from 'node:path';
import type { FileVersion, Reply, StatusReport, Unreadable } from '../model/unit.js';
import { readBrief, type Brief } from './brief.js';
import { readDoneRecord, readReply } from './companions.js';
import { parseContent, qualifies } from './content.js';
import { keysOf } from './keys.js';
import type { FileRule, Match } from './layout.js';
import { partsOf, type Part } from './parts.js';
import { fill } from './pattern.js';
import { idByRule, isWanted, recordOf, versionOf, type SourceRecord } from './records.js';

/** What one record tells a layout: a brief, a reply, a done record, or only a sign of activity. */
export interface Document {
  rule: FileRule;
  file: FileVersion;
  /** Where it starts, unless it is the whole file. */
  line?: number;
  /** Folded ids. A brief's own id comes first, then others that its replies may use; a reply's are in order of trust. */
  keys: string[];
  brief?: Brief;
  reply?: Reply;
  statusReport?: StatusReport;
  admission?: StatusReport;
  problem?: Unreadable;
  note?: string;
  /** The id as written, for a brief. */
  id?: string;
}

export type Reading = Omit<Document, 'rule' | 'file' | 'line'>;

/** A file's text; or why there is none; or neither, for a reply too large to read. */
export interface FileText {
  text?: string;
  cause?: string;
}

/** Spelt out so that every document has the same shape, which is much quicker. */
const toDocument = (
  rule: FileRule,
  file: FileVersion,
  { keys, brief, reply, statusReport, admission, problem, note, id }: Reading,
  line?: number,
): Document => ({
  rule,
  file,
  line,
  keys,
  brief,
  reply,
  statusReport,
  admission,
  problem,
  note,
  id,
});

/** The documents in a file. One of `previous`, from the file's last version, is returned itself if its part is unchanged. */
export function readDocuments(
  match: Match,
  file: FileVersion,
  { text, cause }: FileText,
  previous: readonly Document[] = [],
): Document[] {
  const { layout, rule, captures } = match;
  const documents = (readings: Reading[]): Document[] => readings.map((reading) => toDocument(rule, file, reading));
  if (rule.role === 'activity') return documents([{ keys: keysOf(fill(layout.id, captures)) }]);
  if (cause !== undefined) return documents(unreadable(match, file.path, cause));
  if (text === undefined) return rule.role === 'reply' ? documents(readReply(match, file)) : [];

  if (rule.role !== 'reply') {
    const split = partsOf(match, file.path, text);
    if (!split.ok) return documents(unreadable(match, file.path, split.cause, file.time));
    const parts = split.parts.filter((part) => part.cause !== undefined || isWanted(match, part));
    return readParts(match, file, parts, text, previous);
  }
  const content = parseContent(match, file.path, text);
  if (content.ok) return qualifies(match, content.fields) ? documents(readReply(match, file, content, text)) : [];
  // A reply is the agent's prose: front matter that does not parse is only more of it.
  const isProse = /\.(md|markdown|txt)$/i.test(file.path) && !rule.where;
  return documents(
    isProse
      ? readReply(match, file, { fields: {}, body: text, bodyLine: 1 })
      : unreadable(match, file.path, content.cause, file.time),
  );
}

/** A brief that gives no id is named after its file, or its row. */
function unreadable(match: Match, path: string, cause: string, writtenAt?: number, row?: Part): Reading[] {
  const { layout, rule } = match;
  const { captures, fields } = row ?? { captures: match.captures, fields: {} };
  const known = idByRule(match, { captures, fields }) ?? fill(layout.id, captures);
  const place =
    row?.line === undefined ? posix.join(posix.dirname(path), posix.parse(path).name) : `${path}:${row.line}`;
  const id = rule.role === 'brief' ? (known ?? place) : known;
  return [{ id, keys: keysOf(id), problem: { path, cause, writtenAt } }];
}

/** The ids that others extend with a number, as `2.1` does `2`. */
const parentIds = (ids: (string | undefined)[]): Set<string> =>
  new Set(ids.flatMap((id) => /^(.+)\.\d+$/.exec(id ?? '')?.[1] ?? []));

/** Each part with its own version and, in a file of briefs, its record. */
function recordsOf(
  match: Match,
  file: FileVersion,
  parts: Part[],
  text: string,
): { part: Part; parsed?: ReturnType<typeof recordOf>; record?: SourceRecord; own: FileVersion }[] {
  const reads = parts.map((part) => (match.rule.role === 'brief' ? recordOf(match, part, text) : undefined));
  const records = reads.map((read) => (read?.ok ? read.record : undefined));
  const parents = parentIds(records.map((record) => record?.id));
  return parts.map((part, nth) => {
    const record = records[nth];
    if (record && parents.has(record.id)) record.isParent = true;
    return {
      part,
      parsed: reads[nth],
      record,
      own: versionOf(file, { ...part, isParent: record?.isParent }, record?.id),
    };
  });
}

/** The hash of each row that a version of a file holds. It reads no prose. */
export function hashesOfRecords(match: Match, path: string, text: string): string[] {
  const split = partsOf(match, path, text);
  const parts = split.ok ? split.parts.filter((part) => isWanted(match, part)) : [];
  return recordsOf(match, { path, time: 0, size: 0 }, parts, text).flatMap(({ own }) => own.hash ?? []);
}

/** A row keeps its time while its content stays the same. Where every brief counts as started, any edit is activity for all. */
function readParts(
  match: Match,
  file: FileVersion,
  parts: Part[],
  text: string,
  previous: readonly Document[],
): Document[] {
  const { rule } = match;
  const isBrief = rule.role === 'brief';
  const rows = isBrief && rule.started ? [] : previous.filter((old) => old.rule === rule && old.line !== undefined);
  const byHash = new Map(rows.map((row) => [row.file.hash, row]));

  return recordsOf(match, file, parts, text).flatMap(({ part, parsed, record, own }) => {
    const same = part.line === undefined ? undefined : byHash.get(own.hash);
    if (same && same.line === part.line) return same;
    const version = same ? { ...own, time: same.file.time } : own;
    const read = parsed ?? readDoneRecord(match, version, part);
    const readings = !read.ok
      ? unreadable(match, file.path, read.cause, version.time, part)
      : 'readings' in read
        ? read.readings
        : record
          ? [readBrief(match, version, record)]
          : [];
    return readings.map((reading) => toDocument(rule, version, reading, part.line));
  });
}

import type { FileVersion } from '../model/unit.js';
import { readTaskLines } from '../text/checklist.js';
import type { Parsed } from '../text/fields.js';
import { digest } from '../util/digest.js';
import { nativeFields, type Content } from './content.js';
import { briefSchema, type BriefFields } from './file-schemas.js';
import type { Match } from './layout.js';
import type { Captures } from './pattern.js';

/** The part of a file that describes one unit: the whole file, or one of its task lines. */
export interface SourceRecord {
  /** The file's path and size, with the record's own hash and time of change. */
  version: FileVersion;
  /** Where it starts, unless it is the whole file. */
  line?: number;
  /** Those of the file's path, and its own. */
  captures: Captures;
  fields: BriefFields;
  body: string;
  bodyLine: number;
}

function lineOf(body: string, raw: string): number {
  const at = raw.indexOf(body.split('\n', 1)[0] ?? '');
  return raw.slice(0, Math.max(at, 0)).split('\n').length;
}

function taskLines({ version, captures, body, bodyLine }: SourceRecord, idPattern: string): SourceRecord[] {
  const opening = new RegExp(
    `^[[*_]*(${idPattern})(?![\\p{L}\\p{N}])[\\]*_:.]*\\s*(?:\\[[\\w -]{1,12}\\](?!\\()\\s*){0,6}`,
    'iu',
  );
  return readTaskLines(body, bodyLine).flatMap(({ text, done, line }) => {
    const [lead, task] = opening.exec(text) ?? [];
    if (lead === undefined || task === undefined) return [];
    const title = text.slice(lead.length);
    return {
      version: { ...version, hash: digest(`${String(done)} ${text}`) },
      line,
      captures: { ...captures, task },
      fields: { title, status: done ? 'done' : 'to do' },
      body: title,
      bodyLine: line,
    };
  });
}

/** The records in a file of briefs. Each bears the file's time, which is the latest that it can have changed. */
export function recordsOf(
  match: Match,
  version: FileVersion,
  content: Content,
  raw: string,
): Parsed<{ records: SourceRecord[] }> {
  const native = nativeFields(briefSchema, match, content.fields);
  if (!native.ok) return native;
  const body = content.body ?? native.fields.body ?? '';
  const bodyLine = content.body === undefined ? lineOf(body, raw) : content.bodyLine;
  const whole = { version, captures: match.captures, fields: native.fields, body, bodyLine };
  return { ok: true, records: match.rule.tasks === undefined ? [whole] : taskLines(whole, match.rule.tasks) };
}

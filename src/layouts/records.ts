import type { StatusKind } from '../model/status.js';
import type { Criterion, FileVersion } from '../model/unit.js';
import type { Fields, Parsed } from '../text/fields.js';
import { digest } from '../util/digest.js';
import { isMapping } from '../util/schema.js';
import { truncate } from '../util/words.js';
import { bodyOf, leaves, meets, nativeFields, valueAt } from './content.js';
import { lineFinder } from './declared-lines.js';
import { briefSchema, type BriefFields } from './file-schemas.js';
import type { Match } from './layout.js';
import type { Part } from './parts.js';
import { capturesIn, fill, type Captures } from './pattern.js';

/** What one part of a file of briefs says, under the auditor's keys. */
export interface SourceRecord {
  id: string;
  /** Where it starts, unless it is the whole file. */
  line?: number;
  /** Those of the file's path, and its own. */
  captures: Captures;
  fields: BriefFields;
  status?: StatusKind;
  body: string;
  bodyLine: number;
  /** The line of the file that declares an artifact. */
  lineOfArtifact: (path: string) => number | undefined;
  isParent: boolean;
  /** Those that it lists under a key. */
  criteria: Criterion[];
  /** Of a part of a file, the keys that hold the claim's statements. */
  statements?: Fields;
}

const textOf = (value: unknown): string | undefined =>
  (typeof value === 'string' && value.trim() !== '') || typeof value === 'number' ? String(value).trim() : undefined;

/** The first of a rule's `id` templates that can be filled from the part's captures, its keys and the keys above it. */
export function idByRule(
  { rule }: Match,
  { captures, fields, outer = [] }: Omit<Part, 'bodyLine'>,
): string | undefined {
  for (const template of rule.id ?? []) {
    const values = capturesIn(template).flatMap((name): [string, string][] => {
      // The `id` of a mapping that holds rows is not theirs.
      const holders = name === 'id' ? [fields] : [fields, ...outer];
      const value = captures[name] ?? holders.map((holder) => textOf(valueAt(holder, name))).find(Boolean);
      return value === undefined ? [] : [[name, value]];
    });
    const id = fill(template, Object.fromEntries(values));
    if (id !== undefined) return truncate(id, 200);
  }
  return undefined;
}

/** An id left as its template's placeholder would merge every brief made from that template. */
function idOf(match: Match, part: Part, given: string | undefined): string | undefined {
  if (given !== undefined && !/^(\{\{.*\}\}|<.*>)$/.test(given)) return truncate(given, 200);
  return idByRule(match, part) ?? fill(match.layout.id, part.captures);
}

/** Whether the part meets its rule's `where`. That of task lines and sections is asked of their file. */
export const isWanted = ({ rule }: Match, { fields, captures }: Part): boolean =>
  (rule.tasks ?? rule.headings) !== undefined || meets(rule.where ?? {}, fields, captures);

/** The file's path, size and time, with the part's own hash. The file's time is the latest that it can have changed. */
export const versionOf = (
  file: FileVersion,
  { line, captures, fields, body, isParent }: Part,
  id?: string,
): FileVersion =>
  line === undefined ? file : { ...file, hash: digest(JSON.stringify([id ?? captures, fields, body, isParent])) };

function listedCriteria({ layout }: Match, { fields, line = 1 }: Part): Criterion[] {
  const items = layout.checklist?.field === undefined ? undefined : valueAt(fields, layout.checklist.field);
  return (Array.isArray(items) ? items.filter(isMapping) : []).flatMap((item) => {
    const status = layout.statusOf(textOf(valueAt(item, 'status')) ?? '');
    const text = textOf(valueAt(item, 'title')) ?? textOf(valueAt(item, 'id')) ?? '';
    return status === 'withdrawn' ? [] : { text, done: status === 'finished', line };
  });
}

/** A part of a file is cited by the line that it starts on. */
function artifactLines(
  { rule }: Match,
  { line, body = '' }: Part,
  { artifacts }: BriefFields,
  raw: string,
): SourceRecord['lineOfArtifact'] {
  if (line !== undefined || !artifacts?.length) return () => line;
  return lineFinder(raw.slice(0, raw.length - body.length), rule.fields?.artifacts ?? ['artifacts']);
}

/** No record, if the part gives no id. */
export function recordOf(match: Match, part: Part, raw: string): Parsed<{ record?: SourceRecord }> {
  const { layout, rule } = match;
  const { captures, line } = part;
  if (part.cause !== undefined) return { ok: false, cause: part.cause };
  // The captures of a file's path give no key to its task lines.
  const native = nativeFields(
    briefSchema,
    rule.tasks ? { ...match, captures: {} } : { ...match, captures },
    part.fields,
  );
  if (!native.ok) return line === undefined ? native : { ok: false, cause: `line ${line}: ${native.cause}` };
  const { fields } = native;
  const id = idOf(match, part, fields.id);
  if (id === undefined) return { ok: true };

  const isRow = line !== undefined && part.body === undefined;
  const texts = isRow ? (rule.fields?.body ?? ['body']).flatMap((key) => leaves(valueAt(part.fields, key))) : [];
  const { body, bodyLine } = isRow ? { body: texts.join('\n\n'), bodyLine: line } : bodyOf(match, part, raw);
  const stated = fields.status === undefined ? undefined : layout.statusOf(fields.status);
  const isWithdrawn = stated === 'finished' && layout.withdrawn && meets(layout.withdrawn, part.fields, captures);
  const statements = layout.statements.fields.map((key) => [key, valueAt(part.fields, key)] as const);
  return {
    ok: true,
    record: {
      id,
      line,
      captures,
      fields: isWithdrawn ? { ...fields, status: truncate(fields.reason ?? fields.status ?? '') } : fields,
      status: isWithdrawn ? 'withdrawn' : stated,
      body,
      bodyLine,
      lineOfArtifact: artifactLines(match, part, fields, raw),
      isParent: Boolean(part.isParent) || Boolean(layout.parents && meets(layout.parents, part.fields, captures)),
      criteria: listedCriteria(match, part),
      statements: line === undefined || statements.length === 0 ? undefined : Object.fromEntries(statements),
    },
  };
}

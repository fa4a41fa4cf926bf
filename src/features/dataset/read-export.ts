import fs from 'node:fs';
import * as z from 'zod';
import { Refusal, causeOf, isGone } from '../../util/errors.js';
import { explain, isMapping, oneOf, respelling, tryParseJson, whole } from '../../util/schema.js';
import { STATES, VERDICTS } from '../../model/verdict.js';
import { MIB } from '../../util/file-contents.js';

const LIMIT = 256 * MIB;

const name = z.preprocess((id) => (typeof id === 'number' ? String(id) : id), z.string("expected the unit's id"));
const shape = {
  id: name,
  layout: z.string().optional(),
  brief: z.string().optional(),
  attempt: whole(1).optional(),
  state: oneOf(STATES).optional(),
  verdict: oneOf(VERDICTS).optional(),
  reason: z.string().optional(),
  recordedAt: z.string().optional(),
};
const rowSchema = z
  .preprocess(respelling(Object.keys(shape)), z.object(shape, 'expected an object'))
  .refine(({ state = 'judged', verdict }) => verdict ?? state !== 'judged', 'expected a verdict, or another state');

/** What another auditor says of one unit. */
export type TheirRow = z.infer<typeof rowSchema>;

class BadPlace extends Error {}
type Placed = [where: string, value: unknown];

function decode(bytes: Buffer): string {
  // Windows PowerShell's `>` writes UTF-16.
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, '\n');
}

/** A list of rows, the report of `history --json`, or JSON Lines. */
function jsonRows(text: string): Placed[] {
  const whole = tryParseJson(text);
  const list = isMapping(whole) ? whole.units : whole;
  if (Array.isArray(list)) return list.map((row, index) => [`unit ${index + 1}`, row]);
  return text.split('\n').flatMap((line, index): Placed[] => {
    if (line.trim() === '') return [];
    const row = tryParseJson(line);
    if (row === undefined) throw new BadPlace(`line ${index + 1}: it is not JSON`);
    return [[`line ${index + 1}`, row]];
  });
}

/**
 * The records of a CSV text, each with the line that it starts on. A quotation mark inside an unquoted cell is text,
 * but text after a closing one is refused. csv-parse can only accept both or refuse both.
 */
function* records(text: string): Generator<{ line: number; cells: string[] }> {
  const separator = /[,;\t]/.exec(text)?.[0] ?? ',';
  const cell = new RegExp(`(?:"([^"]*(?:""[^"]*)*)"|(?!")([^${separator}\\n]*))(${separator}|\\n)`, 'y');
  for (let line = 1; cell.lastIndex < text.length;) {
    const record = { line, cells: [] as string[] };
    for (let end = ''; end !== '\n';) {
      const match = cell.exec(text);
      if (!match) throw new BadPlace(`line ${line}: a quotation mark is not closed, or text follows it`);
      record.cells.push(match[1]?.replaceAll('""', '"') ?? match[2] ?? '');
      line += match[0].split('\n').length - 1;
      end = match[3] ?? '\n';
    }
    if (record.cells.some((one) => one.trim() !== '')) yield record;
  }
}

function csvRows(text: string): Placed[] {
  const [header, ...rest] = records(`${text}\n`);
  const columns = header?.cells.map((column) => column.trim()) ?? [];
  if (header && !columns.some((column) => column.toLowerCase() === 'id'))
    throw new BadPlace(`line ${header.line}: it is neither JSON nor a CSV header with an id column`);
  // The apostrophe is what keeps a cell from being a formula.
  const valueOf = (cell = ''): string | null => cell.trim().replace(/(?<=^|;)'(?=[\s"]*[-=+@＝＋－＠])/g, '') || null;
  return rest.map(({ line, cells }) => {
    if (cells.length !== columns.length)
      throw new BadPlace(`line ${line}: it has ${cells.length} cells, and the header has ${columns.length}`);
    return [`line ${line}`, Object.fromEntries(columns.map((column, index) => [column, valueOf(cells[index])]))];
  });
}

function bytesOf(file: string): Buffer {
  try {
    const stats = fs.statSync(file);
    if (stats.size <= LIMIT && !stats.isDirectory()) return fs.readFileSync(file);
    throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is over the limit of 256 MiB');
  } catch (error) {
    const why = isGone(error) ? `There is no file ${file}` : `${file} cannot be read: ${causeOf(error)}`;
    throw new Refusal(`${why}. Give the other auditor's export, as JSON Lines or CSV.`);
  }
}

/** Reads an export in any form that `export` writes, and as editors and spreadsheets save it again. */
export function readExport(file: string): TheirRow[] {
  const text = decode(bytesOf(file));
  try {
    return (/^\s*[[{]/.test(text) ? jsonRows(text) : csvRows(text)).map(([where, value]) => {
      const row = rowSchema.safeParse(value);
      if (!row.success) throw new BadPlace(`${where}: ${explain(row.error)}`);
      return row.data;
    });
  } catch (error) {
    throw error instanceof BadPlace ? new Refusal(`${file}, ${error.message}. Correct it, or export again.`) : error;
  }
}

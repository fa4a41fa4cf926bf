import { posix } from 'node:path';
import { digest } from '../util/digest.js';
import { compact } from '../util/memoize.js';
import type { Remark } from '../model/requirements.js';
import type { ClaimKind, FileVersion, Signal, StatusReport, Unit } from '../model/unit.js';
import { truncate } from '../util/words.js';
import { readChecklist, readTaskLines } from '../text/checklist.js';
import type { Parsed } from '../text/fields.js';
import { unfilledPlaceholders } from '../text/template.js';
import { readAsks, type Asks, type Faults } from './asks.js';
import { nativeFields, type Content } from './content.js';
import { declaredSignals, wholeNumber } from './declared.js';
import type { Reading } from './document.js';
import { briefSchema, type BriefFields } from './file-schemas.js';
import { keysOf, shortIds } from './keys.js';
import type { Match } from './layout.js';
import { capturesIn, fill } from './pattern.js';
import { readSchedule, type Schedule } from './schedule.js';
import { statement, whenSaid } from './stated-time.js';

type Carried =
  | 'title'
  | 'agent'
  | 'wave'
  | 'folder'
  | 'status'
  | 'criteria'
  | 'next'
  | 'after'
  | 'reviews'
  | 'corrects'
  | 'goal'
  | 'step'
  | 'plan';

/** What one copy of a brief says. */
export interface Brief extends Pick<Unit, Carried> {
  asks: Asks;
  faults: Faults;
  schedule: Schedule;
  line?: number;
  bodyHash: string;
  attempt?: number;
  /** Given only when the brief declares its own. */
  signals?: Signal[];
}

const FAULTLESS: Faults = { invalidValues: compact([]), placeholders: compact([]) };

interface Text {
  body: string;
  line: number;
}

/** The briefs in one file: usually one, but one for each line of a task list, and none in an idle slot. */
export function readBriefs(
  match: Match,
  mark: FileVersion,
  content: Content,
  raw: string,
): Parsed<{ readings: Reading[] }> {
  const native = nativeFields(briefSchema, match, content.fields);
  if (!native.ok) return native;
  const body = content.body ?? native.fields.body ?? '';
  const line = content.body === undefined ? lineOf(body, raw) : content.bodyLine;
  const { tasks } = match.rule;
  if (tasks === undefined) return { ok: true, readings: readBrief(match, mark, native.fields, { body, line }) };

  const opening = new RegExp(
    `^[[*_]*(${tasks})(?![\\p{L}\\p{N}])[\\]*_:.]*\\s*(?:\\[[\\w -]{1,12}\\](?!\\()\\s*){0,6}`,
    'iu',
  );
  const readings = readTaskLines(body, line).flatMap((item) => {
    const [lead, task] = opening.exec(item.text) ?? [];
    if (lead === undefined || task === undefined) return [];
    const text = item.text.slice(lead.length);
    const fields = { title: text, status: item.done ? 'done' : 'to do' };
    return readBrief({ ...match, captures: { ...match.captures, task } }, mark, fields, {
      body: text,
      line: item.line,
    });
  });
  return { ok: true, readings };
}

function lineOf(body: string, raw: string): number {
  const at = raw.indexOf(body.split('\n', 1)[0] ?? '');
  return raw.slice(0, Math.max(at, 0)).split('\n').length;
}

const agentName = (name: string | undefined): string | undefined =>
  name?.split(',')[0]?.trim().replace(/^@/, '') || undefined;
const idList = (ids: string[] = []): string[] =>
  ids.length === 0
    ? compact(ids)
    : ids
        .flatMap((id) => id.split(','))
        .map((id) => id.trim())
        .filter(Boolean);

function readBrief(match: Match, mark: FileVersion, fields: BriefFields, text: Text): Reading[] {
  const { layout, rule, captures } = match;
  const pathId = fill(layout.id, captures);
  // An id left as its template's placeholder would merge every brief made from that template.
  const id = fields.id === undefined || /^(\{\{.*\}\}|<.*>)$/.test(fields.id) ? pathId : truncate(fields.id, 200);
  if (id === undefined) return [];

  const ids = [id, ...(pathId === undefined ? [] : [pathId]), ...(layout.shortIds ? shortIds(id) : [])];
  const faults: Faults = { invalidValues: [], placeholders: [] };
  const asks = readAsks(match, [...new Set(ids)], fields, text, faults);
  if (rule.prose) faults.placeholders.push(...gapsIn(fields, text));

  const schedule = readSchedule(layout, mark, fields, text.body, faults.invalidValues);
  const brief: Brief = {
    asks,
    schedule,
    line: rule.tasks === undefined ? undefined : text.line,
    bodyHash: digest(text.body.trim()),
    title: truncate(fields.title ?? /^# +(.+)/.exec(text.body.trimStart())?.[1] ?? '', 120) || undefined,
    agent: agentName(fields.to?.[0] ?? fill(layout.agent, captures)),
    wave: fields.wave,
    folder: hasOwnFolder(match) ? posix.dirname(mark.path) : undefined,
    attempt: wholeNumber('attempt', fields.attempt, faults.invalidValues),
    signals: fields.signals && declaredSignals(fields.signals, faults.invalidValues),
    status: fields.status === undefined ? undefined : layout.statusOf(fields.status),
    criteria: compact(layout.checklist ? readChecklist(text.body, text.line, layout.checklist) : []),
    next: agentName(fields.next?.[0]),
    after: idList(fields.after),
    reviews: idList(fields.reviews),
    corrects: idList(fields.corrects),
    goal: fields.goal,
    step: /^\d+$/.test(fields.step ?? '') ? Number(fields.step) : undefined,
    plan: fields.plan?.map(({ to, title }) => ({ to: agentName(to), title })),
    // Last, since reading the keys above can add to them.
    faults: faults.invalidValues.length + faults.placeholders.length > 0 ? faults : FAULTLESS,
  };
  return [{ id, keys: keysOf(...ids, asks.replyId), brief, statusReport: statementOf(match, mark, fields, brief) }];
}

function gapsIn(fields: BriefFields, { body, line }: Text): Remark[] {
  if (body.trim() === '' && !fields.title && !fields.artifacts?.length && !fields.plan)
    return [{ message: 'The brief is empty.' }];
  return unfilledPlaceholders(body, line).map((gap) => ({
    ...gap,
    message: `The brief still holds the placeholder "${truncate(gap.message, 80)}".`,
  }));
}

/** Whether the brief's folder, and not its name, carries the id. */
function hasOwnFolder({ layout, pattern }: Match): boolean {
  const source = pattern?.source ?? '';
  if (source.includes('<', source.lastIndexOf('/'))) return false;
  return capturesIn(layout.id).every((name) => capturesIn(source).includes(name));
}

function statementOf(
  { layout, rule }: Match,
  mark: FileVersion,
  fields: BriefFields,
  { status }: Brief,
): StatusReport | undefined {
  const said = (source: ClaimKind, kind: StatusReport['kind']): StatusReport =>
    statement(mark, whenSaid(fields.finishedAt, mark, layout), {
      source,
      kind,
      word: fields.status,
      reason: fields.reason && truncate(fields.reason),
    });
  if (status === 'failure' || status === 'withdrawn') return said('status', status);
  if ((status === 'finished' || status === 'noOp') && layout.claim.includes('status')) return said('status', status);
  return rule.archived && layout.claim.includes('move') ? said('move', 'finished') : undefined;
}

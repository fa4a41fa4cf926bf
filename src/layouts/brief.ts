import { posix } from 'node:path';
import type { Remark } from '../model/requirements.js';
import type { ClaimKind, FileVersion, Signal, StatusReport, Unit } from '../model/unit.js';
import { readChecklist } from '../text/checklist.js';
import { unfilledPlaceholders } from '../text/template.js';
import { digest } from '../util/digest.js';
import { compact } from '../util/memoize.js';
import { truncate } from '../util/words.js';
import { readAsks, type Asks, type Faults } from './asks.js';
import { declaredSignals, wholeNumber } from './declared.js';
import type { Reading } from './document.js';
import type { BriefFields } from './file-schemas.js';
import { keysOf, shortIds } from './keys.js';
import type { Match } from './layout.js';
import { capturesIn, fill } from './pattern.js';
import type { SourceRecord } from './records.js';
import { readSchedule, type Schedule } from './schedule.js';
import { statement, whenSaid } from './stated-time.js';

type Carried =
  | 'title'
  | 'agent'
  | 'otherAgents'
  | 'wave'
  | 'branch'
  | 'forbid'
  | 'verify'
  | 'folder'
  | 'status'
  | 'unknownStatus'
  | 'criteria'
  | 'next'
  | 'after'
  | 'reviews'
  | 'corrects'
  | 'goal'
  | 'step'
  | 'isParent'
  | 'plan';

/** What one copy of a brief says. */
export interface Brief extends Pick<Unit, Carried> {
  asks: Asks;
  faults: Faults;
  schedule: Schedule;
  line?: number;
  text?: string;
  statements?: Record<string, unknown>;
  bodyHash: string;
  attempt?: number;
  /** Given only when the brief declares its own. */
  signals?: Signal[];
}

const FAULTLESS: Faults = { invalidValues: compact([]), placeholders: compact([]) };

const agentName = (name: string | undefined): string | undefined =>
  name?.split(',')[0]?.trim().replace(/^@/, '') || undefined;
const agentsAfterFirst = (to: string[] = []): string[] | undefined => {
  const names = to.flatMap((entry) => entry.split(',')).flatMap((name) => agentName(name) ?? []);
  return names.length > 1 ? names.slice(1) : undefined;
};
const idList = (ids: string[] = []): string[] =>
  ids.length === 0
    ? compact(ids)
    : ids
        .flatMap((id) => id.split(','))
        .map((id) => id.trim())
        .filter(Boolean);

export function readBrief(ofFile: Match, version: FileVersion, record: SourceRecord): Reading {
  const { id, captures, fields } = record;
  const match = { ...ofFile, captures };
  const { layout, rule } = match;
  const text = { path: version.path, body: record.body, line: record.bodyLine, lineOf: record.lineOfArtifact };
  const pathId = record.line !== undefined && rule.tasks === undefined ? undefined : fill(layout.id, captures);

  const ids = [id, ...(pathId === undefined ? [] : [pathId]), ...(layout.shortIds ? shortIds(id) : [])];
  const faults: Faults = { invalidValues: [], placeholders: [] };
  const asks = readAsks(match, [...new Set(ids)], fields, record.isParent ? { ...text, body: '' } : text, faults);
  if (rule.prose) faults.placeholders.push(...gapsIn(fields, text));

  const schedule = readSchedule(layout, version, fields, text.body, faults.invalidValues);
  const brief: Brief = {
    asks,
    schedule,
    line: record.line,
    text: record.line === undefined ? undefined : record.body,
    statements: record.statements,
    isParent: record.isParent || undefined,
    bodyHash: digest(text.body.trim()),
    title: truncate(fields.title ?? /^# +(.+)/.exec(text.body.trimStart())?.[1] ?? '', 120) || undefined,
    agent: agentName(fields.to?.[0] ?? fill(layout.agent, captures)),
    otherAgents: agentsAfterFirst(fields.to),
    wave: fields.wave,
    branch: fields.branch,
    forbid: compact(fields.forbid ?? []),
    // Trackers that keep units as rows use this key for steps in words.
    verify: record.line === undefined ? fields.verify && idList(fields.verify) : undefined,
    folder: record.line === undefined && hasOwnFolder(match) ? posix.dirname(version.path) : undefined,
    attempt: wholeNumber('attempt', fields.attempt, faults.invalidValues),
    signals: fields.signals && declaredSignals(fields.signals, faults.invalidValues),
    status: record.status,
    criteria: compact(
      layout.checklist && layout.checklist.field === undefined
        ? readChecklist(text.body, text.line, layout.checklist)
        : record.criteria,
    ),
    unknownStatus: fields.status && !record.status ? truncate(fields.status, 60) : undefined,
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
  return { id, keys: keysOf(...ids, asks.replyId), brief, statusReport: statementOf(match, version, fields, brief) };
}

function gapsIn(fields: BriefFields, { body, line }: { body: string; line: number }): Remark[] {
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
  version: FileVersion,
  fields: BriefFields,
  { status }: Brief,
): StatusReport | undefined {
  const said = (source: ClaimKind, kind: StatusReport['kind']): StatusReport =>
    statement(version, whenSaid(fields.finishedAt, version, layout), {
      source,
      kind,
      word: fields.status,
      reason: fields.reason && truncate(fields.reason),
    });
  if (status === 'failure' || status === 'withdrawn') return said('status', status);
  if ((status === 'finished' || status === 'noOp') && layout.claim.includes('status')) return said('status', status);
  return rule.archived && layout.claim.includes('move') ? said('move', 'finished') : undefined;
}

import { compact } from '../util/memoize.js';
import type { StatusReader } from '../model/status.js';
import type { FileVersion, StatusReport } from '../model/unit.js';
import { foldKey, truncate } from '../util/words.js';
import { admissionIn } from '../text/admission.js';
import type { Parsed } from '../text/fields.js';
import { hollowness } from '../text/hollow.js';
import { reportedFailure } from '../text/reply.js';
import { leaves, nativeFields, type Content } from './content.js';
import { isNoPath, pathsIn } from './declared.js';
import type { Reading } from './document.js';
import { recordSchema, replySchema } from './file-schemas.js';
import { keysOf } from './keys.js';
import type { Match } from './layout.js';
import type { Part } from './parts.js';
import { fill } from './pattern.js';
import { idByRule } from './records.js';
import { statement, whenSaid } from './stated-time.js';

const attemptIn = (text: string | undefined): number | undefined =>
  /^\d+$/.test(text ?? '') ? Number(text) : undefined;

const isDeleted = (entry: { path: string; action?: string; status?: string }): boolean =>
  /^(?:deleted?|removed?|d)$/i.test(entry.action ?? entry.status ?? '');

/** A record with no `status` may still admit failure, as `success: false` or `state: failed`. */
function failureIn({ layout }: Match, { fields: { success, ok, state } }: Content): string | undefined {
  if ([success, ok].some((said) => said === false || said === 'false')) return 'failed';
  return typeof state === 'string' && layout.statusOf(state) === 'failure' ? state : undefined;
}

/** What the agent's own words admit: a `failure`, or an `admission` that is one unless its brief was to check others' work. */
function admitted(text: string, statusOf: StatusReader): { failure?: string; admission?: string } {
  const failure = reportedFailure(text, statusOf);
  const found = failure === undefined ? admissionIn(text) : undefined;
  return found?.isAboutWriter ? { failure: found.text } : { failure, admission: found?.text };
}

const TOLD_IN = new Set(['summary', 'reason', 'note', 'notes', 'message']);

const wordsOfRecord = ({ fields }: Part): string =>
  Object.entries(fields)
    .flatMap(([key, value]) => (TOLD_IN.has(foldKey(key)) ? leaves(value) : []))
    .join('\n\n');

export function readDoneRecord(match: Match, version: FileVersion, part: Part): Parsed<{ readings: Reading[] }> {
  const { layout } = match;
  const { captures, cause } = part;
  if (cause !== undefined) return { ok: false, cause };
  const native = nativeFields(recordSchema, { ...match, captures }, part.fields);
  if (!native.ok) return native;
  const { id, status = failureIn(match, part), attempt, finishedAt, reason, branch, artifacts = [] } = native.fields;
  const keys = keysOf(idByRule(match, part) ?? fill(layout.id, captures), id);
  const kind = status === undefined ? 'finished' : layout.statusOf(status);
  if (kind === 'notStarted') return { ok: true, readings: [] };
  if (kind === undefined) {
    const note = `${version.path} has the status "${truncate(status ?? '', 60)}", which this layout does not know, so it is no claim.`;
    return { ok: true, readings: [{ keys, note }] };
  }
  if (kind === 'started') return { ok: true, readings: [{ keys }] };
  const { failure, admission } = kind === 'finished' ? admitted(wordsOfRecord(part), layout.statusOf) : {};
  const said = statement(version, whenSaid(finishedAt, version, layout), {
    source: 'record',
    kind: failure === undefined ? kind : 'failure',
    attempt: attemptIn(attempt),
    reason: failure ?? (reason === undefined ? undefined : truncate(reason)),
    word: failure === undefined ? status : undefined,
    branch,
    artifacts: compact(
      artifacts.flatMap((entry) => (isDeleted(entry) ? [] : pathsIn(entry.path))).filter((path) => !isNoPath(path)),
    ),
  });
  if (part.line !== undefined) said.isRow = true;
  const reading: Reading = { keys, statusReport: said };
  if (admission !== undefined) reading.admission = { ...said, kind: 'failure', reason: admission, word: undefined };
  return { ok: true, readings: [reading] };
}

/** With no `content`, the reply was too large to read, and only its presence counts. */
export function readReply(match: Match, version: FileVersion, content?: Content, text?: string): Reading[] {
  const { layout, rule, captures } = match;
  const native = nativeFields(replySchema, match, content?.fields ?? {});
  const fields = native.ok ? native.fields : {};
  const keys = keysOf(fill(layout.id, captures), fields.id);
  const status = fields.status === undefined ? undefined : layout.statusOf(fields.status);
  // A form made ready for the agent is no reply, and one still being filled in is only a sign of life.
  if (status === 'notStarted') return [];
  if (status === 'started') return [{ keys }];

  const body = content && (content.body ?? (rule.fields?.body ? leaves(fields.body).join('\n') : text));
  const { failure, admission } = admitted(body ?? '', layout.statusOf);
  const kind = failure === undefined ? (status ?? 'finished') : 'failure';
  const reason = fields.reason ?? failure ?? (kind === 'finished' ? undefined : body?.trim() || undefined);
  const report = (said: Pick<StatusReport, 'kind' | 'reason' | 'word'>): StatusReport =>
    statement(version, whenSaid(fields.finishedAt, version, layout), {
      source: 'reply',
      attempt: attemptIn(fields.attempt),
      ...said,
    });
  const said =
    kind === 'failure' || kind === 'withdrawn' || layout.claim.includes('reply')
      ? report({ kind, reason: reason === undefined ? undefined : truncate(reason), word: fields.status })
      : undefined;
  const { path, time, size, hash } = version;
  const hollow = body === undefined ? undefined : hollowness(body, 'reply.md');
  return [
    {
      keys,
      statusReport: said,
      admission:
        admission === undefined || kind !== 'finished' ? undefined : report({ kind: 'failure', reason: admission }),
      reply: { path, time, size, hash, hollow },
    },
  ];
}

import { finding } from '../model/finding.js';
import type { DeliverableReport, Finding } from '../model/report.js';
import type { Observation, Present, DeliverableEvidence } from '../model/snapshot.js';
import { iso, formatTime } from '../util/time.js';
import type { Deliverable } from '../model/unit.js';
import { strength } from '../model/verdict.js';
import { checkShape, describeShape } from './shape.js';
import { unreadable } from './unreadable.js';

export interface Check {
  /** `excused`: absent, and that counts against nobody. */
  result: 'sound' | 'excused' | 'absent' | 'stale' | 'hollow' | 'unreadable';
  findings: Finding[];
  report: DeliverableReport;
}

export interface Standard {
  agent: string;
  dispatchedAt?: number;
  isStale: (deliverable: Deliverable, file: Present) => boolean;
}

/** What the brief asks of a file, in words. */
export function describeDeliverable({ source, intent, shape }: Deliverable): string[] {
  const what = { write: 'written', update: 'updated', label: 'present' }[intent];
  const basis = { declared: what, prose: what, reply: 'the reply', record: 'present, as the done record lists it' }[
    source
  ];
  return [basis].concat(describeShape(shape));
}

/** Checks every file that could be the deliverable, and keeps the soundest. */
export function checkDeliverable(
  { deliverable, candidates: [first, ...others] }: DeliverableEvidence,
  standard: Standard,
): Check {
  const badness = ({ result, findings }: Check): number => (result === 'unreadable' ? 2.5 : strength(findings));
  let best = check(deliverable, first, standard);
  for (const candidate of others) {
    if (badness(best) === 0) break;
    const next = check(deliverable, candidate, standard);
    if (badness(next) < badness(best)) best = next;
  }
  return best;
}

function check(deliverable: Deliverable, seen: Observation, { agent, dispatchedAt, isStale }: Standard): Check {
  const { path: subject, line, source, intent } = deliverable;
  const { path } = seen;
  const conclude = (result: Check['result'], observed: string, findings: Finding[] = []): Check => ({
    result,
    findings,
    report: {
      path: subject,
      line,
      asked: describeDeliverable(deliverable),
      observed,
      foundAt: 'time' in seen && path !== subject ? path : undefined,
      at: 'time' in seen ? iso(seen.time) : undefined,
      bytes: 'size' in seen ? seen.size : undefined,
    },
  });
  const fail = (
    code: 'missing' | 'hollow' | 'stale',
    observed: string,
    message: string,
    recommendation: string,
  ): Check => {
    const expected = { missing: 'a file', hollow: 'real content', stale: 'a change after the dispatch' }[code];
    const details = { subject, message, recommendation, evidence: [{ path, expected, observed }] };
    return conclude(code === 'missing' ? 'absent' : code, observed, [finding(`artifact-${code}`, details)]);
  };
  const hollow = (why: string): Check =>
    fail('hollow', why, `${path} ${why}.`, `Send the work back to ${agent}: the file is there, but the result is not.`);

  switch (seen.kind) {
    case 'unreadable':
      return conclude('unreadable', `cannot be read: ${seen.cause}`, [{ ...unreadable(seen), subject }]);
    case 'committed':
      if (seen.empty && intent !== 'label') return hollow('was committed empty, and later removed');
      return conclude('sound', 'committed, and later moved or removed');
    case 'absent': {
      if (seen.excuse) return conclude('excused', `absent, which is only noted: ${seen.excuse}`);
      const asked =
        source === 'record'
          ? 'the done record lists it'
          : line
            ? `line ${line} of the brief asks for it`
            : 'the brief asks for it';
      const message = `${path} does not exist, though ${source === 'reply' && !line ? 'it is the expected reply' : asked}.`;
      return seen.stray
        ? fail(
            'missing',
            'absent',
            `${message} ${seen.stray} may be the file that was meant.`,
            `If ${seen.stray} is the work, have ${agent} move it to ${path}.`,
          )
        : fail('missing', 'absent', message, `Ask ${agent} to write ${path}, or dispatch the work again.`);
    }
    case 'present': {
      if (intent === 'label') return conclude('sound', 'present');
      if (seen.hollow) return hollow(seen.hollow);
      if (isStale(deliverable, seen)) {
        const since = formatTime(Math.min(seen.time, seen.unchangedSince ?? Infinity));
        const before =
          dispatchedAt === undefined ? 'before this attempt' : `before the dispatch at ${formatTime(dispatchedAt)}`;
        const advice = `Ask ${agent} where the change went. If none was needed, it should say so as a no-op, with a reason.`;
        return fail('stale', `unchanged since ${since}`, `${path} has not changed since ${since}, ${before}.`, advice);
      }
      if (seen.text === undefined) return conclude('sound', 'present');
      const { findings, facts } = checkShape(deliverable, path, seen.text);
      return conclude('sound', ['present', ...facts].join(', '), findings);
    }
  }
}

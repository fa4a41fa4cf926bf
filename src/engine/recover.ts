// A unit's page ends in a short note of where the unit stood. It lets a new store, after the old one was damaged or
// deleted, keep a pass whose files have since been tidied away, and page nobody again for what they already know.
import * as z from 'zod';
import type { Judgment } from '../model/attempt.js';
import { FAIL, VERDICTS } from '../model/verdict.js';
import { isFixable, raisedOn, verdictOf } from '../rules/traits.js';
import type { Store } from '../store/store.js';
import type { Recorded } from '../store/units.js';
import { MTIME_SLACK } from '../util/time.js';

const noteSchema = z.object({
  at: z.number(),
  basis: z.string(),
  verdict: z.enum(VERDICTS).nullable(),
  codes: z.array(z.string()),
  ruled: z.object({ kind: z.enum(['ack', 'override']), verdict: z.enum(VERDICTS).optional() }).optional(),
});

type Note = z.infer<typeof noteSchema>;

/** It holds no audited text, so nothing in it can end the comment. */
export function noteOf({ revisedAt, judgment: { assessment, attemptState }, decision }: Recorded): string {
  const note: Note = {
    at: Math.max(revisedAt, Date.parse(assessment.since)),
    basis: attemptState.requirementsHash,
    verdict: assessment.verdict,
    codes: [...new Set(assessment.findings.map(({ code }) => code))],
    ruled: decision && { kind: decision.kind, verdict: decision.verdict },
  };
  return `<!-- A7sus4 ${JSON.stringify(note)} -->`;
}

function noteIn(page: string | undefined): Note | undefined {
  try {
    return noteSchema.parse(
      JSON.parse(/^<!-- A7sus4 (\{.*\}) -->\s*<!--.*-->\s*$(?![^])/m.exec(page ?? '')?.[1] ?? ''),
    );
  } catch {
    return undefined;
  }
}

/** The judgment less the faults that came after the pass. Once that is on record, the judge lets it stand. */
function asPassed({ assessment, attemptState }: Judgment, { codes }: Note): Judgment {
  const findings = assessment.findings.filter(({ code }) => codes.includes(code) || !isFixable({ code }));
  const faulted = new Set(assessment.findings.filter((one) => !findings.includes(one)).map(({ subject }) => subject));
  return {
    attemptState,
    assessment: {
      ...assessment,
      state: 'judged',
      verdict: verdictOf(findings),
      reason: 'Its page shows that it had passed before the store was lost.',
      nextCheckAt: undefined,
      findings,
      signals: assessment.signals.map((one) => ({
        ...one,
        seen: one.seen || !codes.some((code) => raisedOn('missingSignal')({ code })),
      })),
      deliverables: assessment.deliverables.map((one) =>
        faulted.has(one.path) ? { ...one, observed: 'sound at the time of the claim' } : one,
      ),
    },
  };
}

/** Records a unit for the first time, in the light of the page that an earlier store left. Call it inside a transaction. */
export function saveDespiteLoss(
  store: Store,
  key: string,
  judgment: Judgment,
  page: string | undefined,
  now: number,
): ReturnType<Store['units']['save']> {
  const { assessment, attemptState } = judgment;
  const note = noteIn(page);
  if (note?.basis !== attemptState.requirementsHash || Date.parse(assessment.since) > note.at + MTIME_SLACK)
    return store.units.save(key, judgment, now);
  const hadPassed = note.verdict !== null && note.verdict !== FAIL && attemptState.claim !== undefined;
  const isDoubted = assessment.state === 'open' || assessment.state === 'judged';
  const kept = hadPassed && isDoubted ? asPassed(judgment, note) : judgment;
  const revision = store.units.save(key, kept, now);
  store.alerts.markNotified(key, note.codes);
  const isSame = kept.assessment.findings.every(({ code }) => note.codes.includes(code));
  const reason = 'the reason was lost with the store; the work-log has it.';
  return note.ruled && isSame ? store.units.decide(key, { ...note.ruled, reason }, now) : revision;
}

import { noteIn, type PageNote } from '../deliver/page-note.js';
import type { Judgment } from '../model/attempt.js';
import { coveredBy } from '../model/decision.js';
import { FAIL } from '../model/verdict.js';
import { isFixable, raisedOn, verdictOf } from '../rules/traits.js';
import type { Store } from '../store/store.js';
import { MTIME_SLACK } from '../util/time.js';

/** The judgment less the faults that came after the pass. Once that is on record, the verdict is frozen. */
function asPassed({ assessment, attemptState }: Judgment, { codes }: PageNote): Judgment {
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
export function saveFirstTime(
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
  const wouldBeJudgedAgain = assessment.state === 'open' || assessment.state === 'judged';
  const kept = hadPassed && wouldBeJudgedAgain ? asPassed(judgment, note) : judgment;
  const revision = store.units.save(key, kept, now);
  store.alerts.markNotified(key, note.codes);
  if (!note.ruled) return revision;
  const { covers, ...ruled } = note.ruled;
  const isSame = kept.assessment.findings.every(covers ? coveredBy(covers) : ({ code }) => note.codes.includes(code));
  const reason = 'the reason was lost with the store; the work-log has it.';
  return isSame ? store.units.decide(key, { ...ruled, reason }, now) : revision;
}

import { finding } from '../model/finding.js';
import type { Finding } from '../model/report.js';
import { formatTime } from '../util/time.js';
import type { Signal, Unit } from '../model/unit.js';
import { truncate, count, listSome } from '../util/words.js';

export function criteriaUnchecked({ criteria, brief }: Unit): Finding {
  const open = criteria.filter(({ done }) => !done);
  const names = listSome(open.map(({ text }) => `"${truncate(text, 80)}"`));
  return finding('criteria-unchecked', {
    subject: 'checklist',
    message: `Marked finished with ${open.length} of ${count(criteria.length, 'acceptance criterion', 'acceptance criteria')} unticked: ${names}.`,
    recommendation: 'Tick what was done; reopen the task for what was not.',
    evidence: open
      .slice(0, 20)
      .map(({ text, line }) => ({ path: brief.path, line, expected: truncate(text), observed: 'unticked' })),
  });
}

export function signalMissing({ reply, replySpec, brief }: Unit, signal: Signal): Finding {
  const noReply = reply ? `${reply.path} ${reply.hollow ?? 'is from before this dispatch'}` : 'there is no reply';
  const observed =
    signal === 'outbox' ? noReply : signal === 'archive' ? 'the brief was not archived' : 'there is no done record';
  return finding('signal-missing', {
    subject: signal,
    message: `The ${signal} signal is missing: ${observed}.`,
    recommendation: `Remind the agent of this step, or leave "${signal}" out of the brief's signals.`,
    evidence: [
      {
        path: (signal === 'outbox' ? (reply ?? replySpec) : undefined)?.path ?? brief.path,
        expected: signal,
        observed,
      },
    ],
  });
}

/** What was noted of a file that might have been the claim. Notes on the brief have a line, and these have none. */
export const whyNoClaim = ({ notes }: Unit): string =>
  notes.flatMap(({ message, line }) => (line === undefined ? ` ${message}` : [])).join('');

export function hookNotFired(unit: Unit, dueAt: number): Finding {
  const { brief, claimSignal } = unit;
  return finding('hook-not-fired', {
    message: `The deliverables are in place, but by ${formatTime(dueAt)} nothing had said that the work is finished.${whyNoClaim(unit)}`,
    recommendation: 'Check the hook or step that should mark it finished: whatever waits for that is still waiting.',
    evidence: [{ path: brief.path, expected: `the ${claimSignal} signal`, observed: 'no claim' }],
  });
}

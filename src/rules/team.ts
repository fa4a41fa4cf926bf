import { finding } from '../model/finding.js';
import type { Finding } from '../model/report.js';
import { formatTime } from '../util/time.js';
import type { Unit } from '../model/unit.js';
import { compare, count, fold, listSome } from '../util/words.js';

export const orphanSignal = (path: string): Finding =>
  finding('orphan-signal', {
    subject: path,
    message: `${path} answers no brief.`,
    recommendation: "Check its name against the brief's id, or remove it if the brief was deleted on purpose.",
    evidence: [{ path, expected: 'a brief with the same id', observed: 'none' }],
  });

/** The finding that a board earns if nothing on it changes, or nothing if it has work in progress or none ready. */
export function idleBoard(units: readonly Unit[]): { finding: Finding; changedAt: number } | undefined {
  if (units.some(({ started }) => started)) return undefined;
  const unfinished = new Set(
    units
      .filter(({ status }) => status !== 'finished' && status !== 'withdrawn' && status !== 'noOp')
      .map(({ id }) => fold(id)),
  );
  const ready = units
    .filter(
      ({ agent, status, after }) => agent && status === 'notStarted' && !after.some((id) => unfinished.has(fold(id))),
    )
    .sort((a, b) => compare(a.key, b.key));
  const [first] = ready;
  if (!first) return undefined;
  const changedAt = units.reduce((latest, unit) => Math.max(latest, unit.changedAt), 0);
  const names = listSome(ready.map(({ id, agent = '' }) => `${id} (${agent})`));
  return {
    changedAt,
    finding: finding('team-idle', {
      subject: first.id,
      message: `Nothing on the board has changed since ${formatTime(changedAt)} and nothing is in progress, with ${count(ready.length, 'item')} ready to start: ${names}.`,
      recommendation:
        'Check whatever launches the agents: it has stopped, or believes that these items are already handled.',
      evidence: ready
        .slice(0, 10)
        .map(({ brief }) => ({ path: brief.path, expected: 'started', observed: 'not started' })),
    }),
  };
}

export const selfAlert = (subject: string, message: string, recommendation: string, path: string): Finding =>
  finding('self-alert', { subject, message, recommendation, evidence: [{ path, observed: message }] });

// Runs of units that share a fault, for the rules on streaks.
import type { Evidence } from '../model/report.js';
import { formatTime } from '../util/time.js';
import { formatNumber, listSome } from '../util/words.js';
import type { JudgedUnit } from './team-facts.js';

export const LEAST_RUN = 3;
const MOST_EVIDENCE = 10;

/** The latest units that have the fault in whichever order they came. */
function runOf(moments: JudgedUnit[][], code: string): JudgedUnit[] {
  const end = moments.findIndex((moment) => !moment.every(({ faults }) => faults.has(code)));
  return moments.slice(0, end < 0 ? undefined : end).flat();
}

export const runsIn = (moments: JudgedUnit[][]): { code: string; run: JudgedUnit[] }[] =>
  Array.from(moments[0]?.[0]?.faults ?? [], (code) => ({ code, run: runOf(moments, code) })).filter(
    ({ run }) => run.length >= LEAST_RUN,
  );

export const evidenceOf = (run: JudgedUnit[], code: string): Evidence[] =>
  run.slice(0, MOST_EVIDENCE).map(({ unit }) => ({ path: unit.brief, observed: code }));

export function describeRun(run: JudgedUnit[], code: string): string {
  const since = formatTime(run.at(-1)?.at ?? 0);
  const over = run.filter(({ open }) => !open.has(code)).length;
  const fixed = over > 0 ? ` when first claimed (${formatNumber(over)} no longer)` : '';
  return `${formatNumber(run.length)} judged units in a row with ${code}${fixed}, from ${since}: ${listSome(run.map(({ unit }) => unit.id))}`;
}

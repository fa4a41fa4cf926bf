import type { TeamFinding } from '../../model/problem.js';
import type { Assessment, Evidence } from '../../model/report.js';
import { finding } from '../../rules/run.js';
import { ruleOf } from '../../rules/traits.js';
import { groupBy } from '../../util/collections.js';
import { formatTime, SECOND } from '../../util/time.js';
import { compare, fold, formatNumber, listSome } from '../../util/words.js';
import type { Check } from './check.js';
import { endOf } from '../../model/ended-work.js';

const LEAST = 3;
const MOST_EVIDENCE = 10;
/** A clone writes its files within this of one another, in an order that means nothing. */
const SAME_MOMENT = SECOND / 10;

interface Ended {
  unit: Assessment;
  at: number;
  isFileTime: boolean;
  faults: Set<string>;
}

/** The deviations and FAILs that stand: a person who gave another verdict has set some of them aside. */
function faultsOf({ findings, verdict }: Assessment): Set<string> {
  const stands = (code: string): boolean =>
    ruleOf(code).effect === 'fail'
      ? verdict === 'FAIL-silent-completion'
      : ruleOf(code).effect === 'deviation' && verdict !== 'PASS';
  return new Set(findings.map(({ code }) => code).filter(stands));
}

/** Newest first, with the units whose order cannot be told kept together. */
function momentsOf(ended: readonly Ended[]): Ended[][] {
  const moments: Ended[][] = [];
  for (const one of ended.toSorted((a, b) => b.at - a.at || compare(b.unit.id, a.unit.id))) {
    const moment = moments.at(-1) ?? [];
    const last = moment.at(-1);
    if (last && last.at - one.at <= (last.isFileTime && one.isFileTime ? SAME_MOMENT : 0)) moment.push(one);
    else moments.push([one]);
  }
  return moments;
}

/** The latest units that have the fault in whichever order they came. */
function runOf(moments: Ended[][], code: string): Ended[] {
  const end = moments.findIndex((moment) => !moment.every(({ faults }) => faults.has(code)));
  return moments.slice(0, end < 0 ? undefined : end).flat();
}

const runsIn = (moments: Ended[][]): { code: string; run: Ended[] }[] =>
  Array.from(moments[0]?.[0]?.faults ?? [], (code) => ({ code, run: runOf(moments, code) })).filter(
    ({ run }) => run.length >= LEAST,
  );

const evidenceOf = (run: Ended[], code: string): Evidence[] =>
  run.slice(0, MOST_EVIDENCE).map(({ unit }) => ({ path: unit.brief, observed: code }));

function describe(run: Ended[], code: string): string {
  const since = formatTime(run.at(-1)?.at ?? 0);
  return `${formatNumber(run.length)} judged units in a row with ${code}, from ${since}: ${listSome(run.map(({ unit }) => unit.id))}`;
}

function streaksOf(subject: string, who: string, ended: Ended[]): TeamFinding[] {
  const moments = momentsOf(ended);
  const [[latest, ...tied] = [], ...before] = moments;
  if (!latest) return [];
  const running = runsIn(moments).map(({ code, run }) =>
    finding('streak', {
      subject,
      message: `${who} has ${describe(run, code)}.`,
      recommendation:
        'Look for the one cause: a brief template, a standing instruction, or a bound that no longer fits.',
      evidence: evidenceOf(run, code),
    }),
  );
  // A unit that failed outright was not measured, so it has mended nothing.
  const hasMended = (code: string): boolean =>
    tied.length === 0 && !latest.faults.has(code) && latest.unit.verdict !== 'FAIL-silent-completion';
  const broken = runsIn(before)
    .filter(({ code }) => hasMended(code))
    .map(({ code, run }) =>
      finding('streak-broken', {
        subject,
        message: `${who} had ${describe(run, code)}. ${latest.unit.id} ended the run.`,
        recommendation: `Write down what was done differently for ${latest.unit.id}, so that it lasts.`,
        evidence: [{ path: latest.unit.brief, observed: `no ${code}` }, ...evidenceOf(run, code)],
      }),
    );
  return [...running, ...broken].map((one) => ({ finding: one, since: latest.at }));
}

export function findStreaks(units: readonly Assessment[]): TeamFinding[] {
  const ended = units
    .filter(({ state }) => state === 'judged')
    .map((unit): Ended => ({ unit, ...endOf(unit), faults: faultsOf(unit) }));
  return (['agent', 'wave'] as const).flatMap((key) =>
    [...groupBy(ended, ({ unit }) => fold(unit[key] ?? ''))]
      .filter(([name, own]) => name !== '' && own.length >= LEAST)
      .sort(([a], [b]) => compare(a, b))
      .flatMap(([, own]) => {
        // The same spelling whatever order the units come in, or one streak would be opened twice.
        const [name = ''] = [...new Set(own.map(({ unit }) => unit[key] ?? ''))].sort(compare);
        return streaksOf(name, key === 'wave' ? `Wave ${name}` : name, own);
      }),
  );
}

export const streaks: Check = {
  name: 'streaks',
  capability: 'units',
  run: ({ units }) => Promise.resolve(findStreaks(units)),
};

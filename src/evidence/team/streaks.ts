import type { Assessment } from '../../model/report.js';
import { LEAST_RUN } from '../../rules/streaks.js';
import type { JudgedUnit, SourceFacts } from '../../rules/team-facts.js';
import { ruleOf } from '../../rules/traits.js';
import { groupBy } from '../../util/collections.js';
import { SECOND } from '../../util/time.js';
import { compare, fold } from '../../util/words.js';
import type { TeamSource } from './source.js';
import { endOf } from '../../model/ended-work.js';

/** A clone writes its files within this of one another, in an order that means nothing. */
const SAME_MOMENT = SECOND / 10;

type Ended = JudgedUnit & { isFileTime: boolean };

/** The deviations and FAILs that the verdict still reflects: a person may have overruled some. */
function faultsOf({ findings, verdict }: Assessment): Set<string> {
  const counts = (code: string): boolean =>
    ruleOf(code).effect === 'fail'
      ? verdict === 'FAIL-silent-completion'
      : ruleOf(code).effect === 'deviation' && verdict !== 'PASS';
  return new Set(findings.map(({ code }) => code).filter(counts));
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

function historiesOf(units: readonly Assessment[]): SourceFacts['streaks'] {
  const ended = units
    .filter(({ state }) => state === 'judged')
    .map((unit): Ended => ({ unit, ...endOf(unit), faults: faultsOf(unit) }));
  return (['agent', 'wave'] as const).flatMap((key) =>
    [...groupBy(ended, ({ unit }) => fold(unit[key] ?? ''))]
      .filter(([name, own]) => name !== '' && own.length >= LEAST_RUN)
      .sort(([a], [b]) => compare(a, b))
      .map(([, own]) => {
        // The same spelling whatever order the units come in, or one streak would be opened twice.
        const [name = ''] = [...new Set(own.map(({ unit }) => unit[key] ?? ''))].sort(compare);
        return { scope: key, name, moments: momentsOf(own) };
      }),
  );
}

export const streaks: TeamSource<'streaks'> = {
  name: 'streaks',
  capability: 'units',
  collect: ({ units }) => historiesOf(units),
};

import { didNotHold, isClaimBy } from '../../model/claim-record.js';
import type { FirstClaim } from '../../model/first-claim.js';
import type { Assessment } from '../../model/report.js';
import { FAIL } from '../../model/verdict.js';
import { LEAST_RUN } from '../../rules/streaks.js';
import type { JudgedUnit, SourceFacts } from '../../rules/team-facts.js';
import { faultCodes } from '../../rules/traits.js';
import { groupBy } from '../../util/collections.js';
import { SECOND } from '../../util/time.js';
import { compare, fold } from '../../util/words.js';
import type { TeamSource } from './source.js';
import { endOf } from '../../model/ended-work.js';

/** A clone writes its files within this of one another, in an order that means nothing. */
const SAME_MOMENT = SECOND / 10;

type Ended = JudgedUnit & { isFileTime: boolean };

/** A unit as one agent or wave left it: with the faults of their first claims and, if it is still theirs, those of now. */
function entryOf(unit: Assessment, claims: readonly FirstClaim[], isTheirs: boolean): Ended[] {
  const isJudged = isTheirs && unit.state === 'judged';
  const counted = claims.filter(({ result }) => result !== 'unverifiable');
  const [first] = counted;
  if (!first && !isJudged) return [];
  const [end, open] = [endOf(unit), new Set(isJudged ? faultCodes(unit) : [])];
  return [
    {
      unit,
      at: first ? Date.parse(first.at) : end.at,
      isFileTime: end.isFileTime,
      faults: new Set([...counted.flatMap(({ codes }) => codes), ...open]),
      open,
      hasFailed: counted.some(didNotHold) || (isJudged && unit.verdict === FAIL),
    },
  ];
}

const NAMED: Record<'agent' | 'wave', (unit: Assessment) => [name: string, entries: Ended[]][]> = {
  agent(unit) {
    const { firstClaims = [], agent } = unit;
    const names = [agent ?? '', ...firstClaims.map(({ agents: [name = ''] }) => name)];
    return Array.from(groupBy(names, fold), ([key, [name]]) => [
      name,
      entryOf(
        unit,
        firstClaims.filter((claim) => isClaimBy(claim, name)),
        key === fold(agent ?? ''),
      ),
    ]);
  },
  wave: (unit) => [[unit.wave ?? '', entryOf(unit, unit.firstClaims ?? [], true)]],
};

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
  return (['agent', 'wave'] as const).flatMap((scope) => {
    const ended = units
      .flatMap(NAMED[scope])
      .flatMap(([name, entries]) => entries.map((entry) => ({ ...entry, name })));
    return [...groupBy(ended, ({ name }) => fold(name))]
      .filter(([name, own]) => name !== '' && own.length >= LEAST_RUN)
      .sort(([a], [b]) => compare(a, b))
      .map(([, own]) => {
        // The same spelling whatever order the units come in, or one streak would be opened twice.
        const [name = ''] = [...new Set(own.map(({ name }) => name))].sort(compare);
        return { scope, name, moments: momentsOf(own) };
      });
  });
}

export const streaks: TeamSource<'streaks'> = {
  name: 'streaks',
  capability: 'units',
  collect: ({ units }) => historiesOf(units),
};

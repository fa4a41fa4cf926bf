import { CLAIM_COUNTS, claimsByAgent, type ClaimCount } from '../model/claim-record.js';
import type { FirstClaim } from '../model/first-claim.js';
import { count, formatNumber } from '../util/words.js';
import type { Block, Inline } from './blocks.js';

export const CLAIM_WORDS: Record<ClaimCount, string> = {
  claims: 'claims',
  held: 'held the first time',
  notHeld: 'did not hold',
  refused: 'refused at the gate',
  fixed: 'fixed since',
  checked: 'could be verified',
};

/** The columns of a table of records. Two are left out while they would be all zeros. */
export const claimColumns = (hasAny: (name: ClaimCount) => boolean): ClaimCount[] =>
  (Object.keys(CLAIM_WORDS) as ClaimCount[]).filter((name) => (name !== 'refused' && name !== 'fixed') || hasAny(name));

/** Shows a count, given the claims that it counts. */
type Show<Claim> = (text: string, claims: Claim[]) => Inline;

/** "Of 12 claims, 2 held the first time and 10 did not (10 fixed since). 12 could be verified." */
export function recordText<Claim extends FirstClaim>(
  all: readonly Claim[],
  show: Show<Claim> = (text) => text,
): Inline[] {
  const some = (name: ClaimCount): Claim[] => all.filter(CLAIM_COUNTS[name]);
  const part = (name: ClaimCount, words = CLAIM_WORDS[name]): Inline => {
    const text = `${formatNumber(some(name).length)} ${words}`;
    return some(name).length > 0 ? show(text, some(name)) : text;
  };
  const asides = (['refused', 'fixed'] as const).filter((name) => some(name).length > 0);
  const unjudged = all.length - some('held').length - some('notHeld').length;
  return [
    `Of ${count(all.length, 'claim')}, `,
    part('held'),
    ' and ',
    part('notHeld', 'did not'),
    ...asides.flatMap((name, index) => [index > 0 ? ', ' : ' (', part(name)]),
    asides.length > 0 ? ')' : '',
    unjudged > 0 ? `; ${formatNumber(unjudged)} could not be judged. ` : '. ',
    part('checked'),
    '.',
  ];
}

/** A row for each of the `most` agents with the worst record, and one for the rest. */
export function recordTable<Claim extends FirstClaim>(
  all: readonly Claim[],
  most: number,
  show: Show<Claim> = (text) => text,
): Block {
  const rows = claimsByAgent(all);
  const rest = rows.length > most + 1 ? rows.splice(most) : [];
  if (rest.length > 0)
    rows.push({ agent: count(rest.length, 'other'), claims: [...new Set(rest.flatMap(({ claims }) => claims))] });
  const columns = claimColumns((name) => all.some(CLAIM_COUNTS[name]));
  const cell = (some: Claim[]): Inline => (some.length > 0 ? show(formatNumber(some.length), some) : '0');
  return {
    columns: ['agent', ...columns.map((name) => CLAIM_WORDS[name])],
    rows: rows.map(({ agent, claims }) => [agent, ...columns.map((name) => cell(claims.filter(CLAIM_COUNTS[name])))]),
  };
}

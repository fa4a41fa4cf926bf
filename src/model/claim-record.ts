import { groupBy } from '../util/collections.js';
import { compare, fold } from '../util/words.js';
import type { FirstClaim } from './first-claim.js';
import type { Assessment } from './report.js';

export const didNotHold = ({ result }: Pick<FirstClaim, 'result'>): boolean =>
  result === 'failed' || result === 'refused';

/** What a record counts. Each name is also a value of History's `first`. */
export const CLAIM_COUNTS = {
  claims: () => true,
  held: ({ result }) => result === 'held',
  notHeld: didNotHold,
  refused: ({ result }) => result === 'refused',
  fixed: ({ fixed }) => fixed,
  checked: ({ checked }) => checked,
} satisfies Record<string, (claim: FirstClaim) => boolean>;

export type ClaimCount = keyof typeof CLAIM_COUNTS;
export type ClaimRecord = Record<ClaimCount, number>;

export const firstClaimsIn = (units: readonly Assessment[]): FirstClaim[] =>
  units.flatMap(({ firstClaims = [] }) => firstClaims);

export const isClaimBy = ({ agents }: FirstClaim, name: string): boolean =>
  agents.some((agent) => fold(agent) === fold(name));

export const recordOf = (claims: readonly FirstClaim[]): ClaimRecord =>
  Object.fromEntries(
    Object.entries(CLAIM_COUNTS).map(([name, counts]) => [name, claims.filter(counts).length]),
  ) as ClaimRecord;

/** Each agent's claims, those with the most that did not hold first. A claim of two agents counts for both. */
export function claimsByAgent<Claim extends FirstClaim>(
  claims: readonly Claim[],
): { agent: string; claims: Claim[] }[] {
  const pairs = claims.flatMap((claim) => claim.agents.map((agent) => ({ agent, claim })));
  return Array.from(groupBy(pairs, ({ agent }) => fold(agent)).values(), (own) => ({
    agent: own[0].agent,
    claims: own.map(({ claim }) => claim),
    notHeld: own.filter(({ claim }) => didNotHold(claim)).length,
  }))
    .sort((a, b) => b.notHeld - a.notHeld || b.claims.length - a.claims.length || compare(a.agent, b.agent))
    .map(({ agent, claims }) => ({ agent, claims }));
}

export interface TeamRecord {
  team: ClaimRecord;
  agents: ({ agent: string } & ClaimRecord)[];
}

export const teamRecordOf = (all: readonly FirstClaim[]): TeamRecord => ({
  team: recordOf(all),
  agents: claimsByAgent(all).map(({ agent, claims }) => ({ agent, ...recordOf(claims) })),
});

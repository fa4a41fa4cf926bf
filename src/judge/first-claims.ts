// What was true when each attempt was first claimed. It is worked out from the revisions, which are never rewritten.
import { agentsOf } from '../model/agents.js';
import { didNotHold, isClaimBy } from '../model/claim-record.js';
import type { FirstClaim } from '../model/first-claim.js';
import type { Assessment, Finding, Revision } from '../model/report.js';
import { FAIL, outcomeOf } from '../model/verdict.js';
import { faultCodes, isFault, isFaultInClaim, raisedOn } from '../rules/traits.js';
import { groupBy } from '../util/collections.js';

/** One time that the gate refused the unit. */
export interface Refused {
  attempt: number;
  at: string;
  agent: string | null;
  codes: string[];
}

type Judged = Pick<Revision, 'state' | 'verdict' | 'findings' | 'decision'>;

const isAdmission = raisedOn('failure', 'apiError');
const isUnclaimed = raisedOn('unclaimedWork');

const isOnClaim = ({ state, findings, claimedAt, decision }: Revision): boolean =>
  claimedAt === undefined
    ? state === 'judged' && !decision?.verdict && !findings.some(isUnclaimed)
    : state === 'judged' || state === 'unverifiable';

const contradictsClaim = (finding: Finding): boolean => isFault(finding) && isFaultInClaim(finding);

const holds = ({ state, verdict, findings, decision }: Judged): boolean =>
  state === 'judged' && verdict !== FAIL && (decision?.verdict !== undefined || !findings.some(contradictsClaim));

/** The revisions, and last the unit as it is now. Those of an earlier version are given what the unit still shows. */
function historyOf(unit: Assessment, revisions: readonly Revision[]): Revision[] {
  const agents = agentsOf(unit);
  const completed = revisions.map((revision) => {
    if (revision.verifiedBy) return revision;
    const isThisClaim = revision.attempt === unit.attempt && (unit.claimedAt ?? 'never') <= revision.at;
    return { agents, ...revision, ...(isThisClaim && { claimedAt: unit.claimedAt, verifiedBy: unit.verifiedBy }) };
  });
  return [...completed, { ...unit, agents, at: unit.since }];
}

function firstClaimOf(attempt: number, own: Revision[], refusals: Refused[], unit: Assessment): FirstClaim | undefined {
  const onClaim = own.filter(isOnClaim);
  const first = onClaim.find(({ state }) => state === 'judged') ?? onClaim[0];
  const [refusal] = refusals;
  const [at] = [first?.claimedAt ?? first?.at, refusal?.at].filter((time) => time !== undefined).sort();
  if (at === undefined) return undefined;

  // A person's verdict corrects the auditor's, and so stands for the first one too.
  const overridden = own.slice(-1).find(({ decision }) => decision?.verdict);
  const judged = overridden ?? first;
  const isRefused = refusal !== undefined && !(overridden && holds(overridden));
  const result = isRefused
    ? 'refused'
    : judged?.state !== 'judged'
      ? 'unverifiable'
      : holds(judged)
        ? 'held'
        : 'failed';
  const codes = [
    ...(isRefused ? refusal.codes.filter((code) => isFault({ code })) : []),
    ...(first && judged ? faultCodes({ findings: first.findings, verdict: judged.verdict }) : []),
  ];
  const isEarlier = (one: Revision): boolean =>
    one.state === 'open' ? one.claimedAt === undefined : outcomeOf(one) !== outcomeOf(unit) && !overridden;
  return {
    attempt,
    at,
    agents: first?.agents ?? (refusal?.agent ? [refusal.agent] : agentsOf(unit)),
    result,
    verdict: judged?.verdict ?? null,
    codes: [...new Set(codes)],
    checked: didNotHold({ result }) || Boolean(first?.verifiedBy?.length),
    fixed: didNotHold({ result }) && holds(unit),
    watched: refusal !== undefined || attempt !== unit.attempt || own.some(isEarlier),
  };
}

/**
 * A dispatcher sends a refused task back as a new attempt. The same agent's claim on that one is the fix: if it counted
 * as holding the first time, each false claim would also earn a true one.
 */
function isFix(claim: FirstClaim, before: FirstClaim | undefined, ofBefore: readonly Revision[] = []): boolean {
  const last = ofBefore.findLast(isOnClaim);
  return (
    before?.result === 'refused' &&
    !(last && holds(last)) &&
    !didNotHold(claim) &&
    claim.agents.every((agent) => isClaimBy(before, agent))
  );
}

/** The unit, with the first claim of each attempt that has had one. `revisions` and `refusals` are oldest first. */
export function withFirstClaims<One extends Assessment>(
  unit: One,
  revisions: readonly Revision[],
  refusals: readonly Refused[],
): One {
  const byAttempt = groupBy(historyOf(unit, revisions), ({ attempt }) => attempt);
  // The gate also refuses an honest "not finished", which claims nothing.
  const ofClaims = refusals.filter(({ codes }) => !codes.some((code) => isAdmission({ code })));
  const refused = groupBy(ofClaims, ({ attempt }) => attempt);
  const firstClaims = [...new Set([...byAttempt.keys(), ...refused.keys()])]
    .sort((a, b) => a - b)
    .flatMap((attempt) => firstClaimOf(attempt, byAttempt.get(attempt) ?? [], refused.get(attempt) ?? [], unit) ?? [])
    .filter((claim, index, all) => !isFix(claim, all[index - 1], byAttempt.get(claim.attempt - 1)));
  return firstClaims.length > 0 ? { ...unit, firstClaims } : unit;
}

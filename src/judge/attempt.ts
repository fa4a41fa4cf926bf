import type { Receipt } from '../model/receipt.js';
import { noShape } from '../model/requirements.js';
import type { Claim, AttemptState, Situation } from '../model/snapshot.js';
import { earliestSince } from '../util/time.js';
import type { Deliverable, FileVersion, StatusReport, Unit } from '../model/unit.js';
import { FAIL } from '../model/verdict.js';
import { requirementsHashOf } from './requirements-hash.js';
import { dispatchTime, isOnBrief, isSameFile, redispatch } from './dispatch.js';

export type { Situation };

/** The unit's current attempt: what the files show, set against what was recorded. */
export interface Attempt {
  number: number;
  dispatchedAt?: number;
  /** What has been said of this attempt, and not of an earlier one. */
  statusReports: StatusReport[];
  /** Where the agent's session stands, if its hooks say. */
  lastWord?: Receipt;
  claim?: Claim;
  deliverables: Deliverable[];
  /** The recorded verdict is about this very claim, so it can only get better. */
  verdictIsFrozen: boolean;
  memory: AttemptState;
}

export const RECEIPTS = 'agent-A7sus4/state/receipts';

/** A reply that is also the claim is spent even if touched; a done record is often `{}` every time. */
export const isSpent = (mark: FileVersion, unit: Unit, { spent }: AttemptState): boolean =>
  spent.some(
    (old) =>
      isSameFile(old, mark) ||
      (unit.claimSignal === 'outbox' && old.path === mark.path && old.hash === mark.hash && mark.size > 0),
  );

function isOfThisAttempt(statement: StatusReport, unit: Unit, memory: AttemptState, notBefore: number): boolean {
  if (isOnBrief(statement.source)) return true;
  if (statement.attempt !== undefined && unit.attemptIsStated && statement.attempt < unit.attempt) return false;
  const namesThisAttempt = unit.attemptIsStated && statement.attempt === unit.attempt;
  if (!namesThisAttempt && isSpent(statement, unit, memory)) return false;
  return statement.latest >= notBefore;
}

function claimIn(
  situation: Situation,
  statusReports: StatusReport[],
  earlier: AttemptState | undefined,
  basis: string,
  now: number,
): Claim | undefined {
  const said = statusReports.find(({ kind }) => kind === 'finished' || kind === 'noOp');
  if (!said) return undefined;
  const { source, path } = said;
  // A rename keeps the mtime, so only the look that first sees a move can date it.
  const sawMove = source === 'move' && situation.scanContext.live && situation.scanContext.lastLookAt !== undefined;
  const at = source === 'move' && earlier?.claim ? earlier.claim.at : sawMove ? now : said.at;
  const { movedAt = at } = situation.unit;
  const askedAgain = earlier !== undefined && earlier.basis !== basis;
  return {
    source,
    path,
    at,
    from: Math.max(
      at,
      source !== 'move' ? Math.min(said.time, said.latest) : !earlier?.claim && movedAt <= now ? movedAt : at,
      earlier?.claim?.from ?? at,
      askedAgain ? situation.unit.brief.time : at,
    ),
    noOpReason: said.kind === 'noOp' ? said.reason : undefined,
  };
}

/** A file that a done record lists is held to presence alone. */
function withListed({ deliverables }: Unit, statusReports: StatusReport[]): Deliverable[] {
  if (!statusReports.some(({ artifacts }) => artifacts?.length)) return deliverables;
  const listed = new Set(statusReports.flatMap(({ artifacts = [] }) => artifacts));
  for (const { path } of deliverables) listed.delete(path);
  return [
    ...deliverables,
    ...Array.from(listed, (path): Deliverable => ({ path, source: 'record', intent: 'label', shape: noShape() })),
  ];
}

const kindOf = (claim: Claim | undefined): string => (claim ? (claim.source === 'stop' ? 'stop' : 'file') : 'none');

export function attemptOf(situation: Situation, now: number): Attempt {
  const { unit, prior, receipt, scanContext } = situation;
  const again = redispatch(situation);
  const earlier = again ? undefined : prior?.attemptState;
  const basis = requirementsHashOf(unit);
  // A later version may read more into the same brief. That is no change to the brief, and must not undo a pass.
  const isSameText = earlier?.briefHash !== undefined && earlier.briefHash === unit.brief.hash;
  const asksTheSame = earlier?.basis === basis || (isSameText && prior?.assessment.verdict === 'PASS');
  const known = dispatchTime(situation, again);
  const dispatchedAt = known === undefined ? undefined : earliestSince(scanContext.jumps, known);
  const left = prior?.attemptState.said.filter(({ time }) => again !== 'redated' || time < (known ?? Infinity)) ?? [];

  const memory: AttemptState = {
    basis,
    round: unit.round ?? prior?.attemptState.round,
    statedDispatch: unit.statedDispatch,
    dispatchedAt: known,
    bodyHash: unit.brief.bodyHash,
    briefHash: unit.brief.hash,
    said: [...unit.statusReports.filter(({ source }) => source === 'record'), ...(unit.reply ? [unit.reply] : [])].map(
      ({ path, time, size, hash }) => ({ path, time, size, hash }),
    ),
    spent: earlier?.spent ?? left,
    spentUntil: again ? Math.min(unit.brief.time, now) : earlier?.spentUntil,
    atFirst: asksTheSame ? earlier.atFirst : undefined,
    followed: earlier?.followed,
    claim: undefined,
  };
  const counted = prior ? prior.assessment.attempt + Number(again === 'new-round' || again === 'reopened') : 0;
  const number = unit.attemptIsStated ? unit.attempt : again || !prior ? Math.max(unit.attempt, counted) : counted;

  const notBefore = Math.max(dispatchedAt ?? -Infinity, earliestSince(scanContext.jumps, unit.roundAt ?? -Infinity));
  const statusReports = unit.statusReports.filter((statement) => isOfThisAttempt(statement, unit, memory, notBefore));
  const unseenRetry = !prior && number > 1 && dispatchedAt === undefined ? unit.brief.time : undefined;
  const since = Math.max(...[dispatchedAt, memory.spentUntil, unseenRetry].map((at) => at ?? -Infinity));
  const lastWord = receipt && receipt.at >= since ? receipt : undefined;

  // Once a claim has been judged, tidying away its record or receipt does not take it back.
  const wasJudged = asksTheSame && prior?.assessment.state === 'judged';
  const wasTakenBack = earlier?.claim?.source === 'stop' && lastWord !== undefined && lastWord.at > earlier.claim.at;
  const remembered = earlier && (wasJudged || prior?.assessment.state === 'unverifiable') ? earlier.claim : undefined;
  const stop: Claim | undefined =
    lastWord?.kind === 'stop' ? { source: 'stop', path: RECEIPTS, at: lastWord.at, from: lastWord.at } : undefined;
  const kept = wasTakenBack && prior?.assessment.verdict === FAIL ? undefined : remembered;
  const current = claimIn(situation, statusReports, earlier, basis, now) ?? kept ?? stop;
  const verdictIsFrozen = wasJudged && kindOf(current) === kindOf(earlier.claim);
  const claim = current && verdictIsFrozen && kept ? { ...current, at: kept.at } : current;
  memory.claim = claim;

  return {
    number,
    dispatchedAt,
    statusReports,
    lastWord,
    claim,
    deliverables: withListed(unit, statusReports),
    verdictIsFrozen,
    memory,
  };
}

/** The deliverables that still need a look: all of them, unless a verdict stands and found no fault in some. */
export function unsettledDeliverables({ deliverables, verdictIsFrozen }: Attempt, { prior }: Situation): Deliverable[] {
  if (!verdictIsFrozen || !prior) return deliverables;
  const judged = new Set(prior.assessment.deliverables.map(({ path }) => path));
  const faulted = new Set(
    prior.assessment.findings.filter(({ cause }) => cause === 'execution').map(({ subject }) => subject),
  );
  // The agent can still add to its claim, with a reply or a longer list of files.
  return deliverables.filter(
    ({ path, source }) => faulted.has(path) || (!judged.has(path) && (source === 'record' || source === 'reply')),
  );
}

import { digest } from '../model/digest.js';
import type { Receipt } from '../model/receipt.js';
import { noShape, type Shape } from '../model/requirements.js';
import type { Claim, Memory, Snapshot } from '../model/snapshot.js';
import { earliestSince, MTIME_SLACK } from '../model/time.js';
import type { Deliverable, Mark, Statement, Unit } from '../model/unit.js';
import { FAIL } from '../model/verdict.js';

export type Situation = Pick<Snapshot, 'unit' | 'receipt' | 'prior' | 'vantage'>;

/** The unit's current attempt: what the files show, set against what was recorded. */
export interface Attempt {
  number: number;
  dispatchedAt?: number;
  /** What has been said of this attempt, and not of an earlier one. */
  statements: Statement[];
  /** Where the agent's session stands, if its hooks say. */
  lastWord?: Receipt;
  claim?: Claim;
  deliverables: Deliverable[];
  /** The recorded verdict is about this very claim, so it can only get better. */
  stands: boolean;
  memory: Memory;
}

export const RECEIPTS = 'agent-A7sus4/state/receipts';

const demands = ({ lengths, sections, sectionCount }: Shape): unknown[] => [
  lengths.map(({ unit, min, max }) => [unit, min, max]),
  sections.map(({ name }) => name),
  sectionCount?.count,
];

/** Line numbers, ticks and whether a reply has come are left out: none of them is a requirement. */
function basisOf({ deliverables, replySpec, criteria, signals }: Unit): string {
  const files = [...deliverables.filter(({ source }) => source !== 'reply'), ...(replySpec ? [replySpec] : [])];
  return digest(
    JSON.stringify([
      files.map(({ path, intent, shape }) => [path, intent, demands(shape)]),
      criteria.map(({ text }) => text),
      signals.filter((signal) => signal !== 'outbox'),
    ]),
  );
}

const isOnBrief = (source: Claim['source']): boolean => source === 'status' || source === 'move';

/** How the work was handed out again since the last record, if it was. */
function redispatch({ unit, prior }: Situation): 'numbered' | 'new-round' | 'reopened' | 'redated' | undefined {
  if (!prior) return undefined;
  const { assessment, memory } = prior;
  if (unit.attemptIsStated && unit.attempt !== assessment.attempt) return 'numbered';
  const hadEnded = memory.claim !== undefined || assessment.state === 'reported-failure';
  const roundChanged = unit.round !== undefined && unit.round !== memory.round;
  if (roundChanged && (hadEnded || unit.attempt > assessment.attempt)) return 'new-round';
  const stillSaid = unit.statements.some(({ source }) => isOnBrief(source));
  if (memory.claim && isOnBrief(memory.claim.source) && !stillSaid) return 'reopened';
  const bothDated = unit.statedDispatch !== undefined && memory.statedDispatch !== undefined;
  return bothDated && unit.statedDispatch !== memory.statedDispatch ? 'redated' : undefined;
}

function dispatchTime({ unit, prior, vantage }: Situation, again: ReturnType<typeof redispatch>): number | undefined {
  const known = prior?.memory.dispatchedAt;
  // A stated time that was once in the future stays ignored, even after an edit has moved the brief's mtime past it.
  const isSame = prior && unit.statedDispatch === prior.memory.statedDispatch;
  if (isSame && (!again || again === 'reopened' || unit.statedDispatch !== undefined)) return known;
  if (unit.dispatchedAt !== undefined) return unit.dispatchedAt;
  const { lastLookAt } = vantage;
  const spentAlready = (statement: Statement): boolean =>
    prior?.memory.said.some((mark) => isSameFile(mark, statement)) ?? false;
  const sawItCome =
    lastLookAt !== undefined && unit.brief.time + MTIME_SLACK >= lastLookAt && unit.statements.every(spentAlready);
  return sawItCome && (!prior || again) ? lastLookAt : known;
}

const isSameFile = (a: Mark, b: Mark): boolean => a.path === b.path && a.hash === b.hash && a.time === b.time;

/** A reply that is also the claim is spent even if touched; a done record is often `{}` every time. */
export const isSpent = (mark: Mark, unit: Unit, { spent }: Memory): boolean =>
  spent.some(
    (old) =>
      isSameFile(old, mark) ||
      (unit.claimSignal === 'outbox' && old.path === mark.path && old.hash === mark.hash && mark.size > 0),
  );

function isOfThisAttempt(statement: Statement, unit: Unit, memory: Memory, notBefore: number): boolean {
  if (isOnBrief(statement.source)) return true;
  if (statement.attempt !== undefined && unit.attemptIsStated && statement.attempt < unit.attempt) return false;
  const namesThisAttempt = unit.attemptIsStated && statement.attempt === unit.attempt;
  if (!namesThisAttempt && isSpent(statement, unit, memory)) return false;
  return statement.latest >= notBefore;
}

function claimIn(
  situation: Situation,
  statements: Statement[],
  earlier: Memory | undefined,
  basis: string,
  now: number,
): Claim | undefined {
  const said = statements.find(({ kind }) => kind === 'finished' || kind === 'noOp');
  if (!said) return undefined;
  const { source, path } = said;
  // A rename keeps the mtime, so only the look that first sees a move can date it.
  const sawMove = source === 'move' && situation.vantage.live && situation.vantage.lastLookAt !== undefined;
  const at = source === 'move' && earlier?.claim ? earlier.claim.at : sawMove ? now : said.at;
  const askedAgain = earlier !== undefined && earlier.basis !== basis;
  return {
    source,
    path,
    at,
    from: Math.max(
      at,
      source === 'move' ? at : Math.min(said.time, said.latest),
      earlier?.claim?.from ?? at,
      askedAgain ? situation.unit.brief.time : at,
    ),
    noOpReason: said.kind === 'noOp' ? said.reason : undefined,
  };
}

/** A file that a done record lists is held to presence alone. */
function withListed({ deliverables }: Unit, statements: Statement[]): Deliverable[] {
  const listed = new Set(statements.flatMap(({ artifacts = [] }) => artifacts));
  for (const { path } of deliverables) listed.delete(path);
  return [
    ...deliverables,
    ...Array.from(listed, (path): Deliverable => ({ path, source: 'record', intent: 'label', shape: noShape() })),
  ];
}

const kindOf = (claim: Claim | undefined): string => (claim ? (claim.source === 'stop' ? 'stop' : 'file') : 'none');

export function attemptOf(situation: Situation, now: number): Attempt {
  const { unit, prior, receipt, vantage } = situation;
  const again = redispatch(situation);
  const earlier = again ? undefined : prior?.memory;
  const basis = basisOf(unit);
  const known = dispatchTime(situation, again);
  const dispatchedAt = known === undefined ? undefined : earliestSince(vantage.jumps, known);
  const left = prior?.memory.said.filter(({ time }) => again !== 'redated' || time < (known ?? Infinity)) ?? [];

  const memory: Memory = {
    basis,
    round: unit.round ?? prior?.memory.round,
    statedDispatch: unit.statedDispatch,
    dispatchedAt: known,
    bodyHash: unit.brief.bodyHash,
    said: [...unit.statements.filter(({ source }) => source === 'record'), ...(unit.reply ? [unit.reply] : [])].map(
      ({ path, time, size, hash }) => ({ path, time, size, hash }),
    ),
    spent: earlier?.spent ?? left,
    spentUntil: again ? Math.min(unit.brief.time, now) : earlier?.spentUntil,
    atFirst: earlier?.basis === basis ? earlier.atFirst : undefined,
    followed: earlier?.followed,
  };
  const counted = prior ? prior.assessment.attempt + Number(again === 'new-round' || again === 'reopened') : 0;
  const number = unit.attemptIsStated ? unit.attempt : again || !prior ? Math.max(unit.attempt, counted) : counted;

  const notBefore = Math.max(dispatchedAt ?? -Infinity, earliestSince(vantage.jumps, unit.roundAt ?? -Infinity));
  const statements = unit.statements.filter((statement) => isOfThisAttempt(statement, unit, memory, notBefore));
  const unseenRetry = !prior && number > 1 && dispatchedAt === undefined ? unit.brief.time : undefined;
  const since = Math.max(...[dispatchedAt, memory.spentUntil, unseenRetry].map((at) => at ?? -Infinity));
  const lastWord = receipt && receipt.at >= since ? receipt : undefined;

  // Once a claim has been judged, tidying away its record or receipt does not take it back.
  const wasJudged = earlier?.basis === basis && prior?.assessment.state === 'judged';
  const wasTakenBack = earlier?.claim?.source === 'stop' && lastWord !== undefined && lastWord.at > earlier.claim.at;
  const remembered = earlier && (wasJudged || prior?.assessment.state === 'unverifiable') ? earlier.claim : undefined;
  const stop: Claim | undefined =
    lastWord?.kind === 'stop' ? { source: 'stop', path: RECEIPTS, at: lastWord.at, from: lastWord.at } : undefined;
  const kept = wasTakenBack && prior?.assessment.verdict === FAIL ? undefined : remembered;
  const current = claimIn(situation, statements, earlier, basis, now) ?? kept ?? stop;
  const stands = wasJudged && kindOf(current) === kindOf(earlier.claim);
  const claim = current && stands && kept ? { ...current, at: kept.at } : current;

  return {
    number,
    dispatchedAt,
    statements,
    lastWord,
    claim,
    deliverables: withListed(unit, statements),
    stands,
    memory: { ...memory, claim },
  };
}

/** The deliverables that still need a look: all of them, unless a verdict stands and found no fault in some. */
export function unsettledDeliverables({ deliverables, stands }: Attempt, { prior }: Situation): Deliverable[] {
  if (!stands || !prior) return deliverables;
  const settled = new Set(prior.assessment.deliverables.map(({ path }) => path));
  for (const { subject = '' } of prior.assessment.findings.filter(({ cause }) => cause === 'execution'))
    settled.delete(subject);
  return deliverables.filter(({ path }) => !settled.has(path));
}

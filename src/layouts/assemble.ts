import { posix } from 'node:path';
import { compact } from '../util/memoize.js';
import { MTIME_SLACK } from '../util/time.js';
import { SIGNALS, type Signal, type StatusReport, type Unit } from '../model/unit.js';
import { compare, fold } from '../util/words.js';
import type { Brief } from './brief.js';
import type { Document } from './document.js';
import type { Layout } from './layout.js';
import { credible } from './stated-time.js';

/** The documents that share one id. */
export interface Parts {
  key: string;
  briefs: [Document, ...Document[]];
  companions: Document[];
  /** The ids by which a reply can belong to this unit. */
  ownKeys: string[];
}

/** Stands in for a brief that cannot be read. */
const UNKNOWN: Brief = {
  asks: { artifacts: [], replyMentions: [], removes: [], doubts: [] },
  faults: { invalidValues: [], placeholders: [] },
  schedule: { blocks: [] },
  ...{ criteria: [], forbid: [], after: [], reviews: [], corrects: [], bodyHash: '' },
};

const given = <Item>(items: (Item | undefined)[]): Item[] => items.filter((item) => item !== undefined);
const briefOf = (document: Document): Brief => document.brief ?? UNKNOWN;
const latest = (documents: Document[]): number => documents.reduce((most, { file }) => Math.max(most, file.time), 0);

/** Sent again after its twin was archived: the newer text, outside the archive, is the brief. */
const resends = (a: Document, b: Document): boolean =>
  !a.rule.archived &&
  Boolean(b.rule.archived) &&
  briefOf(a).bodyHash !== briefOf(b).bodyHash &&
  a.file.time > b.file.time + MTIME_SLACK &&
  briefOf(a).schedule.statedDispatch === undefined;

const isForAnother = ({ agent: a }: Brief, { agent: b }: Brief): boolean =>
  a !== undefined && b !== undefined && fold(a) !== fold(b);

function currentFirst(a: Document, b: Document): number {
  const [x, y] = [briefOf(a), briefOf(b)];
  const [xAt, yAt] = [x.schedule.statedDispatch, y.schedule.statedDispatch];
  return (
    (a.brief && b.brief ? (y.attempt ?? 1) - (x.attempt ?? 1) : 0) ||
    (xAt !== undefined && yAt !== undefined ? yAt - xAt : 0) ||
    Number(resends(b, a)) - Number(resends(a, b)) ||
    // Of two agents' different briefs, the claim is likelier to be on the one that was archived.
    (isForAnother(x, y) && x.bodyHash !== y.bodyHash
      ? Number(b.rule.archived ?? false) - Number(a.rule.archived ?? false)
      : 0) ||
    a.rule.rank - b.rule.rank ||
    compare(b.file.path, a.file.path)
  );
}

/** The other open briefs that take the same id for other work: they are for another agent, or lie beside it and differ. */
function duplicatesOf([current, ...others]: Parts['briefs']): string[] | undefined {
  const own = briefOf(current);
  const duplicates = others.filter(({ rule, brief, file }) => {
    if (!brief || rule.archived || file.path === current.file.path || (brief.attempt ?? 1) !== (own.attempt ?? 1))
      return false;
    return isForAnother(brief, own) || (rule === current.rule && brief.bodyHash !== own.bodyHash);
  });
  return duplicates.length > 0 ? duplicates.map(({ file }) => file.path) : undefined;
}

type Round = Pick<Unit, 'attempt' | 'round' | 'roundAt'>;

/** Which dispatch this is, as far as the files alone can tell. */
function roundOf(layout: Layout, [current, ...others]: Parts['briefs'], said: StatusReport[]): Round {
  const { bodyHash, schedule } = briefOf(current);
  const { blocks, dispatchedAt } = schedule;
  const since = (round: string, roundAt: number | undefined): Round => {
    const answered = roundAt !== undefined && said.length > 0 && said.every((statement) => statement.latest < roundAt);
    return { round, roundAt, attempt: answered ? 2 : 1 };
  };
  switch (layout.attempts) {
    case 'slot':
      return since(bodyHash, current.file.time);
    case 'headings': {
      const last = blocks.length > 1 ? blocks.at(-1) : undefined;
      return since(String(Math.max(blocks.length, 1)), last === undefined ? undefined : credible(last, current.file));
    }
    case 'files': {
      const names = new Set([current, ...others].map(({ file }) => posix.basename(file.path)));
      return {
        round: posix.basename(current.file.path),
        roundAt: dispatchedAt ?? current.file.time,
        attempt: names.size,
      };
    }
    case 'stated':
      return others.some((other) => resends(current, other))
        ? { round: bodyHash, roundAt: current.file.time, attempt: 2 }
        : { attempt: 1 };
  }
}

/** The signals that the unit should leave, and whether its reply is among its deliverables. */
function expectations(
  layout: Layout,
  brief: Brief,
  ownKeys: string[],
  hasReply: boolean,
): Pick<Unit, 'signals' | 'deliverables' | 'replyIsUnasked'> {
  const { artifacts, reply, replyId, replyMentions } = brief.asks;
  const signals = new Set<Signal>(brief.signals ?? layout.signals);
  const named = replyId !== undefined || replyMentions.some((key) => ownKeys.includes(key));
  const volunteered = hasReply && !brief.signals && !signals.has('outbox');
  if (reply && (named || volunteered)) signals.add('outbox');
  if (!reply) signals.delete('outbox');
  signals[artifacts.length > 0 ? 'add' : 'delete']('artifact');
  signals[brief.criteria.length > 0 ? 'add' : 'delete']('checklist');

  const isDeliverable = reply && signals.has('outbox') && (named || volunteered || artifacts.length === 0);
  return {
    signals: compact(SIGNALS.filter((signal) => signals.has(signal))),
    deliverables: isDeliverable ? artifacts.concat(reply) : artifacts,
    replyIsUnasked: volunteered && !named && artifacts.length > 0,
  };
}

/** Puts a unit together from its documents. */
export function assemble(layout: Layout, { key, briefs, companions, ownKeys }: Parts): Unit {
  briefs.sort(currentFirst);
  const [current] = briefs;
  const brief = briefOf(current);
  const { asks, faults, schedule } = brief;
  const copies = briefs.filter((other) => {
    const {
      attempt = 1,
      schedule: { statedDispatch },
    } = briefOf(other);
    return attempt === (brief.attempt ?? 1) && statedDispatch === schedule.statedDispatch && !resends(current, other);
  });

  const newestFirst = companions.toSorted(
    (a, b) =>
      (b.statusReport?.at ?? b.file.time) - (a.statusReport?.at ?? a.file.time) || compare(b.file.path, a.file.path),
  );
  const reply = newestFirst.find(({ reply }) => reply);
  const record = newestFirst.find(({ rule }) => rule.role === 'record');
  const said = given([reply?.statusReport, record?.statusReport]);
  const admissions = given([reply?.admission, record?.admission]);
  const round = roundOf(layout, briefs, said);
  const unreadable = given([current, ...companions].map(({ problem }) => problem));
  const activity = companions.filter(({ file }) => file.path !== current.file.path);
  const { signals, deliverables, replyIsUnasked } = expectations(layout, brief, ownKeys, reply !== undefined);
  const { path, time, size, hash } = current.file;

  return {
    key,
    id: current.id ?? key,
    layout: layout.name,
    brief: {
      path,
      time,
      size,
      hash,
      line: brief.line,
      text: brief.text,
      statements: brief.statements,
      bodyHash: brief.bodyHash,
    },
    files: [...new Set([...briefs, ...companions].map(({ file }) => file.path))],
    duplicates: layout.attempts === 'stated' ? duplicatesOf(briefs) : undefined,
    folder: brief.folder,
    title: brief.title,
    agent: briefs.map((copy) => briefOf(copy).agent).find(Boolean),
    otherAgents: brief.otherAgents,
    wave: brief.wave,
    branch: said.find(({ branch }) => branch)?.branch ?? brief.branch,
    round: round.round,
    roundAt: round.roundAt,
    attempt: brief.attempt ?? round.attempt,
    attemptIsStated: brief.attempt !== undefined,
    statedDispatch: schedule.statedDispatch,
    dispatchedAt: schedule.dispatchedAt,
    dispatchedBy: schedule.dispatchedBy,
    deadline: schedule.deadline,
    signals,
    deliverables,
    replyIsUnasked,
    claimSignal: layout.claimSignal,
    belowFloor: layout.belowFloor,
    replySpec: asks.reply,
    criteria: brief.criteria,
    removes: asks.removes,
    forbid: brief.forbid,
    verify: brief.verify,
    status: brief.status,
    unknownStatus: brief.unknownStatus,
    started:
      !brief.plan &&
      !brief.isParent &&
      (Boolean(current.rule.started) || (brief.status === 'started' && !current.rule.archived)),
    statusReports: given(copies.map(({ statusReport }) => statusReport)).concat(said),
    admissions: admissions.length > 0 ? admissions : undefined,
    reply: reply?.reply,
    archive: copies.find(({ rule }) => rule.archived)?.file,
    inboxCopy: briefs.find(({ rule, statusReport }) => rule.started && !rule.archived && !statusReport)?.file,
    archivedCopy: briefs.find(({ rule }) => rule.archived)?.file,
    changedAt: Math.max(latest(briefs), latest(companions)),
    activeAt: activity.length > 0 ? latest(activity) : undefined,
    next: brief.next,
    after: brief.after,
    reviews: brief.reviews,
    corrects: brief.corrects,
    goal: brief.goal,
    step: brief.step,
    plan: brief.plan,
    isParent: brief.isParent,
    unreadable: compact(unreadable),
    invalidValues: faults.invalidValues,
    placeholders: faults.placeholders,
    notes: compact(asks.doubts.concat(given(companions.map(({ note }) => note)).map((message) => ({ message })))),
  };
}

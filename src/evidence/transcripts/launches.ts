import { relative } from 'node:path';
import type { Launch, Turn } from '../../model/launch.js';
import { groupBy } from '../../util/collections.js';
import { MINUTE } from '../../util/time.js';
import { compare } from '../../util/words.js';
import { isWithin } from '../../workspace/disk.js';
import type { Workspace } from '../../workspace/workspace.js';
import { withoutDuplicates } from './launch-log.js';
import { RoleMatcher } from './roles.js';
import { mayChange, type ParsedSession } from './session.js';
import type { TranscriptScan } from './transcripts.js';
import { LaunchMatcher, type Activity } from './launch-matcher.js';

/** In an interactive session, a prompt after this long a gap starts a new launch. In a headless one, all do. */
const NEW_LAUNCH_GAP = 30 * MINUTE;
/** A launch with no recorded end counts as ended after this long without activity. */
const IDLE_LIMIT = 10 * MINUTE;
/** The same after a message with no call, which is how a turn ends. A call that follows it nearly always comes sooner. */
const IDLE_LIMIT_AFTER_TEXT = MINUTE;

interface RawLaunch {
  path: string;
  session: ParsedSession;
  turn: Turn;
  children: RawLaunch[];
  parent?: RawLaunch;
}

const SUMMED = ['calls', 'failedCalls', 'unknown', 'delegated', 'waits', 'unlisted'] as const;

function mergeTurns([first, ...later]: [Turn, ...Turn[]]): Turn {
  const turns = [first, ...later];
  const { ended, endsWaiting, endsOnText, endedAt } = later.at(-1) ?? first;
  const whole: Turn = {
    ...first,
    ...{ ended, endsWaiting, endsOnText, endedAt },
    workedAt: turns.findLast(({ workedAt }) => workedAt !== undefined)?.workedAt,
    usage: turns.flatMap(({ usage }) => usage),
    writes: turns.flatMap(({ writes }) => writes),
    errors: turns.flatMap(({ errors }) => errors),
    named: turns.flatMap(({ named }) => named),
    opened: turns.flatMap(({ opened }) => opened),
  };
  for (const turn of later) for (const key of SUMMED) whole[key] += turn[key];
  return whole;
}

const hasBegun = ({ workedAt, errors, usage }: Turn): boolean =>
  workedAt !== undefined || errors.length + usage.length > 0;

/** Splits each session into launches. If several transcripts hold one turn, the longest copy counts. */
function rawLaunchesIn({ transcripts }: TranscriptScan, now: number): RawLaunch[] {
  const sessions = [...transcripts].sort(([a], [b]) => compare(a, b));
  const longest = new Map<string, Turn>();
  for (const turn of sessions.flatMap(([, { session }]) => session.turns)) {
    if (turn.key !== undefined && turn.endedAt > (longest.get(turn.key)?.endedAt ?? 0)) longest.set(turn.key, turn);
  }
  return sessions.flatMap(([path, { session }]) => {
    const groups: [Turn, ...Turn[]][] = [];
    for (const kept of session.turns) {
      if (!hasBegun(kept) || kept.startedAt > now || (kept.key !== undefined && longest.get(kept.key) !== kept))
        continue;
      // A call with no result yet may have done its work all the same.
      const open = kept === session.turns.at(-1) ? session.pending.filter(([, effect]) => mayChange(effect)).length : 0;
      const turn = { ...kept, unknown: kept.unknown + open };
      const group = groups.at(-1);
      if (group && !session.isHeadless && turn.startedAt - (group.at(-1)?.endedAt ?? 0) < NEW_LAUNCH_GAP)
        group.push(turn);
      else groups.push([turn]);
    }
    return groups.map((turns) => ({ path, session, turn: mergeTurns(turns), children: [] }));
  });
}

/** Links each subagent's launch to the launch that started it. `raws` must be oldest first. */
function linkSubagents(raws: readonly RawLaunch[]): void {
  const bySession = groupBy(raws, ({ session }) => session.id);
  const earlier = new Set<RawLaunch>();
  for (const raw of raws) {
    const { parent: id, id: own, type } = raw.session;
    const parent = id === undefined ? undefined : bySession.get(id)?.findLast((one) => earlier.has(one));
    earlier.add(raw);
    if (!parent) continue;
    parent.children.push(raw);
    raw.parent = parent;
    raw.session = { ...raw.session, type: type ?? parent.session.children.find(([child]) => child === own)?.[1] };
  }
}

function activityOf({ turn, children }: RawLaunch): Activity {
  const all = [turn, ...children.map(activityOf)];
  const last = turn.errors.at(-1);
  return {
    writes: all.flatMap(({ writes }) => writes),
    unlisted: all.reduce((sum, { unlisted }) => sum + unlisted, 0),
    // What a subagent did is unknown unless its transcript is there too.
    unknown: all.reduce((sum, { unknown }) => sum + unknown, Math.max(turn.delegated - children.length, 0)),
    waits: turn.waits,
    endsWaiting: turn.endsWaiting,
    endedOn: last && last.at >= (turn.workedAt ?? 0) && turn.ended ? last : undefined,
  };
}

/** The team's launches up to `now`, oldest first. */
export function launchesIn(scan: TranscriptScan, workspace: Workspace, now: number): Launch[] {
  const { units, config, place } = workspace;
  const raws = withoutDuplicates(rawLaunchesIn(scan, now)).sort(
    (a, b) =>
      a.turn.startedAt - b.turn.startedAt || Number(a.session.isSubagent ?? 0) - Number(b.session.isSubagent ?? 0),
  );
  if (raws.length === 0) return [];
  linkSubagents(raws);
  const addressees = Array.from(units.all(), ({ agent }) => agent ?? []).flat();
  const roles = new RoleMatcher(config.logs.roles, [...addressees, ...(config.agents ?? [])]);
  const matcher = new LaunchMatcher(units.all(), workspace.layouts());
  const agents = new Map<RawLaunch | undefined, string | undefined>();

  return raws.map((raw) => {
    const { path, session, turn, parent } = raw;
    const { cli = 'claude-code', id = '', isSubagent = false, isHeadless = false } = session;
    const models = turn.usage.map(({ model }) => model).concat(session.model ?? []);
    const named = turn.ordered?.role;
    const { role, agent } = named ? { role: named, agent: named } : roles.of(session, models, agents.get(parent));
    agents.set(raw, agent);
    const activity = activityOf(raw);
    const idleLimit = turn.endsOnText ? IDLE_LIMIT_AFTER_TEXT : IDLE_LIMIT;
    const isRunning = turn.endedAt > now || (!turn.ended && now - turn.endedAt < idleLimit);
    // A subagent's subtask is part of its parent's launch, so it is not matched to a unit.
    const isSubtask = isSubagent && (role !== agent || agent === agents.get(parent));
    return {
      ...turn,
      ...{ cli, role, agent, isSubagent, isHeadless },
      file: isWithin(place.root, path) ? relative(place.root, path) : path,
      session: id,
      unit: isSubtask ? undefined : matcher.unitOf(turn, agent, isHeadless),
      outcome: matcher.outcomeOf(activity, agent, isRunning),
      endedOn: activity.endedOn,
    };
  });
}

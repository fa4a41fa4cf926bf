import { relative } from 'node:path';
import type { Launch, Turn } from '../../model/launch.js';
import { groupBy } from '../../util/collections.js';
import { MINUTE } from '../../util/time.js';
import { compare } from '../../util/words.js';
import { isWithin } from '../../workspace/disk.js';
import type { Workspace } from '../../workspace/workspace.js';
import { withoutTwins } from './launch-log.js';
import { Roles } from './roles.js';
import { mayChange, type Session } from './session.js';
import type { Found } from './transcripts.js';
import { Work, type Deeds } from './work.js';

/** In a session with a person, a prompt after this much quiet is a launch of its own. From a script, each is. */
const NEW_SITTING = 30 * MINUTE;
/** A launch whose transcript shows no end has ended after this much quiet. */
const GONE_QUIET = 10 * MINUTE;

interface Draft {
  path: string;
  session: Session;
  turn: Turn;
  children: Draft[];
  parent?: Draft;
}

const SUMMED = ['calls', 'failedCalls', 'unknown', 'delegated', 'waits', 'unlisted'] as const;

function join([first, ...later]: [Turn, ...Turn[]]): Turn {
  const turns = [first, ...later];
  const { ended, endsWaiting, endedAt } = later.at(-1) ?? first;
  const whole: Turn = {
    ...first,
    ...{ ended, endsWaiting, endedAt },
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

/** Each session's launches. Of a turn that several transcripts hold, the fullest copy counts. */
function draftsIn({ transcripts }: Found, now: number): Draft[] {
  const sessions = [...transcripts].sort(([a], [b]) => compare(a, b));
  const fullest = new Map<string, Turn>();
  for (const turn of sessions.flatMap(([, { session }]) => session.turns)) {
    if (turn.key !== undefined && turn.endedAt > (fullest.get(turn.key)?.endedAt ?? 0)) fullest.set(turn.key, turn);
  }
  return sessions.flatMap(([path, { session }]) => {
    const sittings: [Turn, ...Turn[]][] = [];
    for (const kept of session.turns) {
      if (!hasBegun(kept) || kept.startedAt > now || (kept.key !== undefined && fullest.get(kept.key) !== kept))
        continue;
      // A call with no result yet may have done its work all the same.
      const open = kept === session.turns.at(-1) ? session.pending.filter(([, effect]) => mayChange(effect)).length : 0;
      const turn = { ...kept, unknown: kept.unknown + open };
      const sitting = sittings.at(-1);
      if (sitting && !session.isHeadless && turn.startedAt - (sitting.at(-1)?.endedAt ?? 0) < NEW_SITTING)
        sitting.push(turn);
      else sittings.push([turn]);
    }
    return sittings.map((turns) => ({ path, session, turn: join(turns), children: [] }));
  });
}

/** Gives each subagent's launch to the launch that started it. `drafts` are oldest first. */
function adopt(drafts: readonly Draft[]): void {
  const bySession = groupBy(drafts, ({ session }) => session.id);
  const earlier = new Set<Draft>();
  for (const draft of drafts) {
    const { parent: id, id: own, type } = draft.session;
    const parent = id === undefined ? undefined : bySession.get(id)?.findLast((one) => earlier.has(one));
    earlier.add(draft);
    if (!parent) continue;
    parent.children.push(draft);
    draft.parent = parent;
    draft.session = { ...draft.session, type: type ?? parent.session.children.find(([child]) => child === own)?.[1] };
  }
}

function deedsOf({ turn, children }: Draft): Deeds {
  const all = [turn, ...children.map(deedsOf)];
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
export function launchesIn(found: Found, workspace: Workspace, now: number): Launch[] {
  const { units, config, place } = workspace;
  const drafts = withoutTwins(draftsIn(found, now)).sort(
    (a, b) =>
      a.turn.startedAt - b.turn.startedAt || Number(a.session.isSubagent ?? 0) - Number(b.session.isSubagent ?? 0),
  );
  if (drafts.length === 0) return [];
  adopt(drafts);
  const addressees = Array.from(units.all(), ({ agent }) => agent ?? []).flat();
  const roles = new Roles(config.logs.roles, [...addressees, ...(config.agents ?? [])]);
  const work = new Work(units.all(), workspace.layouts());
  const agents = new Map<Draft | undefined, string | undefined>();

  return drafts.map((draft) => {
    const { path, session, turn, parent } = draft;
    const { cli = 'claude-code', id = '', isSubagent = false, isHeadless = false } = session;
    const models = turn.usage.map(({ model }) => model).concat(session.model ?? []);
    const named = turn.ordered?.role;
    const { role, agent } = named ? { role: named, agent: named } : roles.of(session, models, agents.get(parent));
    agents.set(draft, agent);
    const deeds = deedsOf(draft);
    const isRunning = turn.endedAt > now || (!turn.ended && now - turn.endedAt < GONE_QUIET);
    // A helper's errand is part of its parent's launch, and no launch on the unit.
    const isErrand = isSubagent && (role !== agent || agent === agents.get(parent));
    return {
      ...turn,
      ...{ cli, role, agent, isSubagent, isHeadless },
      file: isWithin(place.root, path) ? relative(place.root, path) : path,
      session: id,
      unit: isErrand ? undefined : work.unitOf(turn, agent, isHeadless),
      outcome: work.outcomeOf(deeds, agent, isRunning),
      endedOn: deeds.endedOn,
    };
  });
}

import type { Place } from '../../config/places.js';
import type { Config } from '../../config/schema.js';
import { judgeOnce } from '../../engine/audit.js';
import { Engine } from '../../engine/engine.js';
import type { Assessment } from '../../model/report.js';
import { outcomeOf } from '../../model/verdict.js';
import type { Store } from '../../store/store.js';
import { countBy } from '../../util/collections.js';
import { Refusal } from '../../util/errors.js';
import { formatTime, iso } from '../../util/time.js';
import { Checkout } from './checkout.js';
import { chooseWindow, pastStates, splitIndex, type PastState } from './commits.js';
import { PastAuditor, type PastAudit } from './past-auditor.js';
import type { Replay, ReplayedState } from './report.js';
import { Changes, periodOf } from './tally.js';

export interface ReplayPlan {
  config: Config;
  /** Another configuration, to try beside the present one. */
  trial?: Config;
  since?: number;
  /** A commit, a time or a duration. */
  split?: string;
  most: number;
  now: number;
  signal?: AbortSignal;
  onState?: (done: number, total: number) => void;
}

function stateOf({ commit, at, author }: PastState, { units, open, fresh }: PastAudit): ReplayedState {
  return {
    commit,
    at: iso(at),
    author: author.name,
    outcomes: countBy(units.values(), outcomeOf),
    open: countBy(open, ({ code }) => code),
    arose: fresh.map(({ code, subject, findings }) => ({ code, subject, message: findings[0].message })),
  };
}

async function windowOf(root: string, all: PastState[], { since = 0, split, most, now }: ReplayPlan): Promise<Window> {
  const earliest = all.findIndex(({ at }) => at >= since);
  if (earliest < 0)
    throw new Refusal(`Nothing has been committed since ${formatTime(since)}. Give an earlier --since.`);
  const at = split === undefined ? undefined : await splitIndex(root, all, split, now);
  if (at !== undefined && (at <= earliest || most < 2)) {
    throw new Refusal(
      `--split: "${split ?? ''}" leaves no state ${at < 0 ? 'after' : 'before'} it. Choose a point between ${formatTime(all[earliest]?.at ?? 0)} and ${formatTime(all.at(-1)?.at ?? 0)}, with --states 2 or more.`,
    );
  }
  const [first, end] = chooseWindow(earliest, all.length, most, at);
  return { first, end, split: at, leftOut: all.length - earliest - (end - first) };
}

interface Window {
  first: number;
  end: number;
  split?: number;
  leftOut: number;
}

/** Audits the team's past states. Nothing, if git holds none in which it had a layout. */
export async function replayHistory(root: string, plan: ReplayPlan): Promise<Replay | undefined> {
  const all = await pastStates(root);
  if (all.length === 0) return undefined;
  const { first, end, split, leftOut } = await windowOf(root, all, plan);
  const checkout = await Checkout.create(root);
  const present = new PastAuditor(checkout, plan.config);
  const trial = plan.trial && new PastAuditor(checkout, plan.trial);
  const [before, after, changes] = [[] as ReplayedState[], [] as ReplayedState[], new Changes()];
  try {
    // The state before the first is audited and not counted, or all that it had open would seem to have just arisen.
    for (const [index, state] of [...all.entries()].slice(Math.max(first - 1, 0), end)) {
      plan.signal?.throwIfAborted();
      const changed = await checkout.moveTo(state);
      const until = all[index + 1]?.at;
      const audit = await present.audit(state, changed, until);
      const tried = await trial?.audit(state, changed, until);
      if (index < first || !(audit ?? tried)) continue;
      (index < (split ?? end) ? before : after).push(
        stateOf(state, audit ?? { units: new Map(), open: [], fresh: [] }),
      );
      if (trial) changes.note(audit?.units ?? new Map(), tried?.units ?? new Map(), state.commit);
      plan.onState?.(index + 1 - first, end - first);
    }
  } finally {
    present.close();
    trial?.close();
    checkout.dispose();
  }
  if (before.length + after.length === 0) return undefined;
  return {
    source: 'git',
    leftOut,
    periods: split === undefined ? [periodOf('all', before)] : [periodOf('before', before), periodOf('after', after)],
    changes: trial && changes.all(),
    states: [...before, ...after],
  };
}

/** With no history to go by: the units as they now are and as they were recorded, under both configurations. */
export async function replayRecord(
  place: Place,
  store: Store,
  config: Config,
  trial: Config,
  now: number,
): Promise<Replay> {
  const unitsUnder = async (settings: Config): Promise<Map<string, Assessment>> => {
    const { units } = await judgeOnce(new Engine(place, settings), store, now);
    return new Map(units.map((unit) => [`${unit.layout}:${unit.id}:${unit.brief}`, unit]));
  };
  const changes = new Changes();
  changes.note(await unitsUnder(config), await unitsUnder(trial));
  return { source: 'record', leftOut: 0, periods: [], changes: changes.all(), states: [] };
}

import type { PriceList } from '../../evidence/transcripts/prices.js';
import {
  isRetryable,
  LAUNCH_OUTCOMES,
  type Cli,
  type FileWrite,
  type Launch,
  type LaunchOutcome,
  type TokenKind,
  type Tokens,
} from '../../model/launch.js';
import type { Unreadable } from '../../model/unit.js';
import { groupBy } from '../../util/collections.js';
import { HOUR, iso } from '../../util/time.js';
import { compare, fold } from '../../util/words.js';

interface Spending {
  tokens: Omit<Tokens, 'cacheWrite1h'>;
  /** Of the tokens that have a price; null if none has. */
  cost: number | null;
  fullyPriced: boolean;
}

export interface Totals extends Spending {
  launches: number;
  outcomes: Record<LaunchOutcome, number>;
  /** Launches that changed nothing or only passed work along. */
  scriptable: number;
  scriptableCost: number | null;
  /** The time during which at least one of them was running. */
  hours: number;
  /** By the hours of the whole team, so that the roles' figures add up. */
  costPerHour: number | null;
}

export interface LaunchReport extends Spending {
  role: string | null;
  unit: string | null;
  cli: Cli;
  subagent: boolean;
  transcript: string;
  line: number;
  startedAt: string;
  endedAt: string;
  outcome: LaunchOutcome;
  calls: number;
  failedCalls: number;
  unknownEffects: number;
  changes: Pick<FileWrite, 'path' | 'kind'>[];
  otherChanges: number;
  endedWaiting: boolean;
  error: string | null;
  models: string[];
}

export interface Sources {
  transcripts: number;
  otherProjects: number;
  older: number;
  unknownLines: number;
  malformedLines: number;
  bytesRead: number;
  unreadable: Unreadable[];
}

export interface Runs {
  schemaVersion: 1;
  since: string;
  until: string;
  team: Totals;
  roles: (Totals & { role: string | null })[];
  errors: { cli: Cli; code: string; count: number; retryable: boolean; roles: (string | null)[]; lastAt: string }[];
  unpriced: { model: string; kinds: TokenKind[] }[];
  launches: LaunchReport[];
  sources: Sources;
}

const round = (value: number): number => Math.round(value * 1e6) / 1e6;
const unique = <One>(all: One[]): One[] => [...new Set(all)];
const isScriptable = ({ outcome, isSubagent, isHeadless, role }: Launch): boolean =>
  (outcome === 'nothing' || outcome === 'passed-along') && !isSubagent && (isHeadless || role !== undefined);

/** `launches` are oldest first. */
function hoursOf(launches: readonly Launch[]): number {
  let [covered, reached] = [0, -Infinity];
  for (const { startedAt, endedAt } of launches) {
    covered += Math.max(endedAt - Math.max(startedAt, reached), 0);
    reached = Math.max(reached, endedAt);
  }
  return covered / HOUR;
}

function spendingOf(launches: readonly Launch[], prices: PriceList): Spending {
  const usage = launches.flatMap((launch) => launch.usage);
  // The studio's log holds no tokens, so what such a launch cost is unknown and not nothing.
  const lacksUsage = launches.some(({ cli }) => cli === 'studio');
  const sum = (kind: TokenKind): number => usage.reduce((total, one) => total + one[kind], 0);
  return {
    tokens: { input: sum('input'), cacheWrite: sum('cacheWrite'), cacheRead: sum('cacheRead'), output: sum('output') },
    cost: lacksUsage && usage.length === 0 ? null : prices.cost(usage),
    fullyPriced: !lacksUsage && usage.every((one) => prices.missing(one).length === 0),
  };
}

function totalsOf(launches: readonly Launch[], prices: PriceList, teamHours: number): Totals {
  const spending = spendingOf(launches, prices);
  const scriptable = launches.filter(isScriptable);
  const counts = LAUNCH_OUTCOMES.map((outcome) => [outcome, launches.filter((one) => one.outcome === outcome).length]);
  return {
    launches: launches.length,
    outcomes: Object.fromEntries(counts) as Totals['outcomes'],
    scriptable: scriptable.length,
    scriptableCost: spendingOf(scriptable, prices).cost,
    ...spending,
    hours: round(hoursOf(launches)),
    costPerHour: spending.cost === null || teamHours === 0 ? null : round(spending.cost / teamHours),
  };
}

const reportOf = (launch: Launch, prices: PriceList): LaunchReport => ({
  role: launch.role ?? null,
  unit: launch.unit?.id ?? null,
  cli: launch.cli,
  subagent: launch.isSubagent,
  transcript: launch.file,
  line: launch.line,
  startedAt: iso(launch.startedAt),
  endedAt: iso(launch.endedAt),
  outcome: launch.outcome,
  calls: launch.calls,
  failedCalls: launch.failedCalls,
  unknownEffects: launch.unknown,
  changes: launch.writes.map(({ path, kind }) => ({ path, kind })),
  otherChanges: launch.unlisted,
  endedWaiting: launch.endsWaiting,
  error: launch.endedOn?.code ?? null,
  models: unique(launch.usage.map(({ model }) => model)),
  ...spendingOf([launch], prices),
});

function errorsOf(launches: readonly Launch[]): Runs['errors'] {
  const all = launches.flatMap(({ errors, cli, role = null }) => errors.map((error) => ({ ...error, cli, role })));
  return Array.from(groupBy(all, ({ cli, code }) => `${cli} ${code}`).values(), (alike) => ({
    cli: alike[0].cli,
    code: alike[0].code,
    count: alike.reduce((sum, { count }) => sum + count, 0),
    retryable: isRetryable(alike[0].code),
    roles: unique(alike.map(({ role }) => role)),
    lastAt: iso(alike.reduce((latest, { at }) => Math.max(latest, at), 0)),
  })).sort((a, b) => b.count - a.count || compare(a.code, b.code));
}

/** Counts the launches of a period, which are given oldest first. */
export function countRuns(
  launches: readonly Launch[],
  prices: PriceList,
  { since, until, sources }: { since: number; until: number; sources: Sources },
): Runs {
  const hours = hoursOf(launches);
  const byModel = groupBy(
    launches.flatMap(({ usage }) => usage),
    ({ model }) => model,
  );
  return {
    schemaVersion: 1,
    since: iso(since),
    until: iso(until),
    team: totalsOf(launches, prices, hours),
    roles: Array.from(groupBy(launches, ({ role }) => fold(role ?? '')).values(), (own) => ({
      role: own[0].role ?? null,
      ...totalsOf(own, prices, hours),
    })).sort((a, b) => b.launches - a.launches || compare(a.role ?? '', b.role ?? '')),
    errors: errorsOf(launches),
    unpriced: Array.from(byModel, ([model, usage]) => ({
      model,
      kinds: unique(usage.flatMap((one) => prices.missing(one))),
    }))
      .filter(({ kinds }) => kinds.length > 0)
      .sort((a, b) => compare(a.model, b.model)),
    launches: launches.map((launch) => reportOf(launch, prices)),
    sources,
  };
}

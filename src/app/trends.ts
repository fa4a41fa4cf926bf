import { judgeOnce } from '../engine/audit.js';
import { compareWindows } from '../evidence/team/trends/compare-windows.js';
import { chart, CHART_TITLES, type Charted } from '../features/trends/text-chart.js';
import { comparisonTable, trendFindings, trendVerdict } from '../features/trends/report.js';
import { agentsOf } from '../model/agents.js';
import { firstClaimsIn, teamRecordOf } from '../model/claim-record.js';
import { endedUnits } from '../model/ended-work.js';
import type { Assessment } from '../model/report.js';
import { section, type Block } from '../report/blocks.js';
import { recordTable, recordText } from '../report/claim-record.js';
import { claimsOfAgent, datedWork, series, undatedText, unitsOfWave, type Point } from '../report/trends/series.js';
import { EARLIER, RECENT } from '../rules/trends.js';
import { Refusal } from '../util/errors.js';
import { fold, listSome } from '../util/words.js';
import type { AppContext, Printable } from './context.js';
import { engineOf, withStore } from './engine-and-store.js';

interface TrendsRequest {
  now: number;
  agent?: string;
  wave?: string;
  /** Of the charts, in characters. */
  width: number;
}

const MOST_AGENTS = 20;

function assertKnown(units: Assessment[], key: 'agent' | 'wave', name: string): void {
  const agents = [...units.flatMap(agentsOf), ...firstClaimsIn(units).flatMap((claim) => claim.agents)];
  const names = [...new Set(key === 'agent' ? agents : units.flatMap(({ wave }) => wave ?? []))];
  if (names.some((one) => fold(one) === fold(name))) return;
  const hint = names.length > 0 ? `Give one of ${listSome(names, 10)}.` : `None names one, so leave out --${key}.`;
  throw new Refusal(`No unit has the ${key} "${name}". ${hint}`);
}

function charts(days: Point[], width: number): Block[] {
  return (Object.keys(CHART_TITLES) as Charted[])
    .filter((measure) => days.some((day) => day[measure]))
    .flatMap((measure) =>
      section(`${CHART_TITLES[measure]}, by day`, { preformatted: chart(days, measure, { width }) }),
    );
}

export async function trends(context: AppContext, { now, agent, wave, width }: TrendsRequest): Promise<Printable> {
  const engine = engineOf(context);
  const { units, all } = await withStore(context.place, 'read', async (store) => {
    const { units } = await judgeOnce(engine, store, now, context.progress);
    return { units, all: await compareWindows({ workspace: engine.workspace, store, units, now, recording: false }) };
  });

  const [scope, name] = agent === undefined ? (['wave', wave] as const) : (['agent', agent] as const);
  if (name !== undefined) assertKnown(units, scope, name);
  const isNamed = (other = ''): boolean => name === undefined || fold(other) === fold(name);
  // An agent or a wave that did all of the work is tested once, as the team.
  const isWholeTeam = endedUnits(units).every((one) => one.at <= now - RECENT - EARLIER || isNamed(one[scope]));
  const comparisons = all.filter((one) => isWholeTeam || (one.scope === scope && isNamed(one.name)));
  const days = series(units, now, { agent, wave });
  const weeks = series(units, now, { agent, wave, step: 'week' });
  const listed = comparisons.filter((one) => name !== undefined || one.scope === 'team' || one.isTrend);
  const { undated } = datedWork(units, now, { agent, wave });
  const claims = claimsOfAgent(unitsOfWave(units, wave), agent).filter(({ at }) => Date.parse(at) <= now);
  const record = claims.length > 0 ? [{ paragraph: recordText(claims) }, recordTable(claims, MOST_AGENTS)] : [];
  return {
    json: {
      schemaVersion: 1,
      findings: trendFindings(comparisons),
      comparisons,
      days,
      weeks,
      undated,
      firstClaims: teamRecordOf(claims),
    },
    blocks: [
      ...trendVerdict(comparisons),
      ...(undated > 0 ? [{ paragraph: undatedText(undated) }] : []),
      ...section('Every claim on record', ...record),
      ...charts(days, width),
      ...comparisonTable(listed),
    ],
  };
}

import { withStore } from '../../app/with-store.js';
import { loadConfig } from '../../config/load.js';
import { judgeOnce } from '../../engine/audit.js';
import { Engine } from '../../engine/engine.js';
import { compareWindows } from '../../evidence/team/trends/compare-windows.js';
import { chart, CHART_TITLES, type Charted } from '../../features/trends/chart.js';
import { comparisonTable, trendFindings, trendVerdict } from '../../features/trends/report.js';
import { endedUnits } from '../../model/ended-work.js';
import type { Assessment } from '../../model/report.js';
import { section, type Block } from '../../report/blocks.js';
import { series, type Point } from '../../report/trends/series.js';
import { EARLIER, RECENT } from '../../rules/trends.js';
import { Refusal } from '../../util/errors.js';
import { fold, listSome } from '../../util/words.js';
import { placeFrom, timeOption, type CommonOptions } from '../options.js';
import { print, printJson, withProgress } from '../output.js';

interface Options extends CommonOptions {
  now?: string;
  agent?: string;
  wave?: string;
}

const WIDEST = 81;

function assertKnown(units: Assessment[], key: 'agent' | 'wave', name: string): void {
  const names = [...new Set(units.flatMap((unit) => unit[key] ?? []))];
  if (names.some((one) => fold(one) === fold(name))) return;
  const cure = names.length > 0 ? `Give one of ${listSome(names, 10)}.` : `None names one, so leave out --${key}.`;
  throw new Refusal(`No unit has the ${key} "${name}". ${cure}`);
}

function charts(days: Point[]): Block[] {
  const width = Math.min(Number(process.env.COLUMNS) || process.stdout.columns || WIDEST, WIDEST);
  return (Object.keys(CHART_TITLES) as Charted[])
    .filter((measure) => days.some((day) => day[measure]))
    .flatMap((measure) =>
      section(`${CHART_TITLES[measure]}, by day`, { preformatted: chart(days, measure, { width }) }),
    );
}

export async function run(options: Options, dir?: string): Promise<number> {
  const { agent, wave } = options;
  if (agent !== undefined && wave !== undefined) throw new Refusal('Give --agent or --wave, not both.');
  const place = placeFrom(options, dir);
  const engine = new Engine(place, loadConfig(place));
  const { workspace } = engine;
  const now = timeOption('--now', options.now);
  const { units, all } = await withProgress((progress) =>
    withStore(place, 'read', async (store) => {
      const { units } = await judgeOnce(engine, store, now, progress);
      return { units, all: await compareWindows({ workspace, store, units, now, recording: false }) };
    }),
  );

  const [scope, name] = agent === undefined ? (['wave', wave] as const) : (['agent', agent] as const);
  if (name !== undefined) assertKnown(units, scope, name);
  const isNamed = (other = ''): boolean => name === undefined || fold(other) === fold(name);
  // An agent or a wave that did all of the work is tested once, as the team.
  const isWholeTeam = endedUnits(units).every((one) => one.at <= now - RECENT - EARLIER || isNamed(one[scope]));
  const comparisons = all.filter((one) => isWholeTeam || (one.scope === scope && isNamed(one.name)));
  const days = series(units, now, { agent, wave });
  if (options.json) {
    const findings = trendFindings(comparisons);
    const weeks = series(units, now, { agent, wave, step: 'week' });
    printJson({ schemaVersion: 1, findings, comparisons, days, weeks });
  } else {
    const listed = comparisons.filter((one) => name !== undefined || one.scope === 'team' || one.isTrend);
    print([...trendVerdict(comparisons), ...charts(days), ...comparisonTable(listed)]);
  }
  return 0;
}

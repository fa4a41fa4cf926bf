import type { Report } from '../../model/report.js';
import type { Block } from '../../report/blocks.js';
import { commandText } from '../../report/commands.js';
import { passes } from '../../report/exit-code.js';
import { scopeText } from '../../report/filter.js';
import { summary } from '../../report/summary.js';
import { unitToShow } from '../../report/unit-names.js';
import { formatOf, printAs, type Format } from '../formats.js';
import { placeFrom, sinceOption, timeOption, withApp, type CommonOptions } from '../options.js';
import { commandTemplate } from '../output.js';

interface Options extends CommonOptions {
  layout?: string;
  now?: string;
  strict?: boolean;
  record?: boolean;
  all?: boolean;
  since?: string;
  agent?: string[];
  verify?: boolean;
  format?: Format;
  html?: string;
}

function blocksOf(report: Report, options: Options, scope: string | undefined): Block[] {
  const notes = [
    ...(scope === undefined ? [] : [`Only the units ${scope} are counted.`]),
    ...(options.html === undefined ? [] : [`The report is in ${options.html}`]),
  ];
  const example = unitToShow(report.units, { withLayout: scope !== undefined && report.layouts.length > 1 });
  const show =
    example &&
    commandText(commandTemplate(), ['show', ...(options.layout ? ['--layout', options.layout] : [])], example);
  return [
    ...summary(report, options),
    ...notes.map((text) => ({ paragraph: { text, tone: 'faint' as const } })),
    ...(show ? [{ paragraph: ["For one unit's evidence: ", { code: show, isCommand: true as const }] }] : []),
  ];
}

export async function run(options: Options, dir?: string): Promise<number> {
  const [{ strict, record, verify }, format] = [options, formatOf(options)];
  const place = placeFrom(options, dir);
  const now = timeOption('--now', options.now);
  const scope = {
    since: options.since === undefined ? undefined : sinceOption(options.since, now),
    agents: options.agent,
  };
  const share =
    options.html === undefined ? undefined : (await import('../../web/html-report.js')).reportWriter(options.html);
  const request = { now, ...scope, record, verify };
  const report = await withApp(options, dir, async (app) => {
    if (!share) return app.audit(request);
    const shared = await app.auditToShare(request);
    share(shared.snapshot);
    return shared.report;
  });

  const filter = scopeText({ ...scope, layout: options.layout && report.layouts[0] });
  printAs(format, report, { blocks: () => blocksOf(report, options, filter), strict, root: place.root });
  return Number(!passes(report, { strict }));
}

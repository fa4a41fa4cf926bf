import fs from 'node:fs';
import { relative, sep } from 'node:path';
import type { Place } from '../../config/places.js';
import type { Report } from '../../model/report.js';
import { toAnnotations } from '../../report/annotations.js';
import type { Block } from '../../report/blocks.js';
import { commandText, withCommands } from '../../report/commands.js';
import { passes } from '../../report/exit-code.js';
import { scopeText } from '../../report/filter.js';
import { toJunit } from '../../report/junit.js';
import { toMarkdown } from '../../report/markdown.js';
import { summary } from '../../report/summary.js';
import { unitToShow } from '../../report/unit-names.js';
import { Refusal } from '../../util/errors.js';
import { placeFrom, sinceOption, timeOption, withApp, type CommonOptions } from '../options.js';
import { commandTemplate, print } from '../output.js';
import { printReport } from '../print-report.js';

interface Options extends CommonOptions {
  layout?: string;
  now?: string;
  strict?: boolean;
  record?: boolean;
  all?: boolean;
  since?: string;
  agent?: string[];
  format?: 'text' | 'json' | 'markdown' | 'junit' | 'github';
  html?: string;
}

/** A CI system takes paths from its checkout, of which the team's root may be a folder. */
function prefixOf({ root }: Place): string {
  const checkout = [process.env.GITHUB_WORKSPACE, process.env.CI_PROJECT_DIR].find(
    (path) => path && fs.existsSync(path),
  );
  const folders = relative(fs.realpathSync(checkout ?? '.'), root).split(sep);
  return folders[0] === '' || folders[0] === '..' ? '' : `${folders.join('/')}/`;
}

function printText(report: Report, options: Options, scope: string | undefined): void {
  const notes = [
    ...(scope === undefined ? [] : [`Only the units ${scope} are counted.`]),
    ...(options.html === undefined ? [] : [`The report is in ${options.html}`]),
  ];
  const example = unitToShow(report.units, { withLayout: scope !== undefined && report.layouts.length > 1 });
  const show =
    example &&
    commandText(commandTemplate(), ['show', ...(options.layout ? ['--layout', options.layout] : [])], example);
  const blocks: Block[] = [
    ...summary(report, options),
    ...notes.map((text) => ({ paragraph: { text, tone: 'faint' as const } })),
    ...(show ? [{ paragraph: ["For one unit's evidence: ", { code: show, isCommand: true as const }] }] : []),
  ];
  if (options.format === 'markdown') process.stdout.write(toMarkdown(withCommands(blocks, commandTemplate)));
  else print(blocks);
}

export async function run(options: Options, dir?: string): Promise<number> {
  const { strict, format = options.json ? 'json' : 'text' } = options;
  if (options.json && format !== 'json') throw new Refusal(`--json and --format ${format} were both given. Give one.`);
  const place = placeFrom(options, dir);
  const now = timeOption('--now', options.now);
  const scope = {
    since: options.since === undefined ? undefined : sinceOption(options.since, now),
    agents: options.agent,
  };
  const share =
    options.html === undefined ? undefined : (await import('../../web/html-report.js')).reportWriter(options.html);
  const request = { now, ...scope, record: options.record };
  const report = await withApp(options, dir, async (app) => {
    if (!share) return app.audit(request);
    const shared = await app.auditToShare(request);
    share(shared.snapshot);
    return shared.report;
  });

  if (format === 'json') printReport(report);
  else if (format === 'text' || format === 'markdown')
    printText(report, options, scopeText({ ...scope, layout: options.layout && report.layouts[0] }));
  else
    process.stdout.write((format === 'junit' ? toJunit : toAnnotations)(report, { strict, prefix: prefixOf(place) }));
  return Number(!passes(report, { strict }));
}

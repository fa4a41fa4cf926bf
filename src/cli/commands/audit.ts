import fs from 'node:fs';
import { relative, sep } from 'node:path';
import { DashboardSource } from '../../app/dashboard/source.js';
import type { Place } from '../../config/places.js';
import type { Report } from '../../model/report.js';
import { toAnnotations } from '../../report/annotations.js';
import { passes } from '../../report/exit-code.js';
import { scopeText } from '../../report/filter.js';
import { toJunit } from '../../report/junit.js';
import { toMarkdown } from '../../report/markdown.js';
import { summary } from '../../report/summary.js';
import { Refusal } from '../../util/errors.js';
import { placeFrom, sinceOption, timeOption, withApp, type CommonOptions } from '../options.js';
import { print } from '../output.js';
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
    ...(report.units.length > 0 ? ["For one unit's evidence: a7sus4 show ID"] : []),
    ...(options.html === undefined ? [] : [`The report is in ${options.html}`]),
  ];
  const blocks = [
    ...summary(report, options),
    ...notes.map((text) => ({ paragraph: { text, tone: 'faint' as const } })),
  ];
  if (options.format === 'markdown') process.stdout.write(toMarkdown(blocks));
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
  const report = await withApp(options, dir, (app) => app.audit({ now, ...scope, record: options.record }));
  share?.(new DashboardSource(place).snapshot(report, now, scopeText(scope)));

  if (format === 'json') printReport(report);
  else if (format === 'text' || format === 'markdown') printText(report, options, scopeText(scope));
  else
    process.stdout.write((format === 'junit' ? toJunit : toAnnotations)(report, { strict, prefix: prefixOf(place) }));
  return Number(!passes(report, { strict }));
}

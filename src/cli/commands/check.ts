import { CAPABILITIES, needsFixNow } from '../../model/finding.js';
import { capabilityReport } from '../../report/check-results.js';
import { reportSchema } from '../../report/schema.js';
import { summary } from '../../report/summary.js';
import { Refusal } from '../../util/errors.js';
import { foldKey } from '../../util/words.js';
import { timeOption, withApp, type CommonOptions } from '../options.js';
import { print, printJson } from '../output.js';

export async function run(
  options: CommonOptions & { now?: string; all?: boolean },
  name: string,
  dir?: string,
): Promise<number> {
  const capability = CAPABILITIES.find((one) => foldKey(one) === foldKey(name));
  if (!capability) throw new Refusal(`There is no capability "${name}". Give one of ${CAPABILITIES.join(', ')}.`);
  const now = timeOption('--now', options.now);
  const { report, checks } = await withApp(options, dir, (app) => app.check(capability, now));
  if (options.json) printJson(reportSchema.parse(report));
  else print(capability === 'units' ? summary(report, options) : capabilityReport(report, checks, options));
  return Number([...report.findings, ...report.units.flatMap(({ findings }) => findings)].some(needsFixNow));
}

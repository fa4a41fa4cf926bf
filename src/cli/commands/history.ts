import { summary } from '../../report/summary.js';
import { withApp, type CommonOptions } from '../options.js';
import { print } from '../output.js';
import { printReport } from '../print-report.js';

export async function run(options: CommonOptions & { all?: boolean }, dir?: string): Promise<number> {
  const report = await withApp(options, dir, (app) => app.history());
  if (options.json) printReport(report);
  else if (report.layouts.length > 0) print(summary(report, options));
  else
    print([{ paragraph: 'Nothing has been recorded on this home. Run `a7sus4 watch`, or `a7sus4 audit --record`.' }]);
  return 0;
}

import { auditOnce } from '../../audit/once.js';
import { needsFixNow } from '../../model/finding.js';
import { reportSchema, type Report } from '../../model/report.js';
import { loadConfig } from '../../observe/config.js';
import { Team } from '../../observe/team.js';
import { summary } from '../../report/summary.js';
import { timeOption } from '../choose.js';
import { placeOf, type CommonOptions } from '../options.js';
import { print, printJson, warn, withProgress } from '../output.js';
import { withStore } from '../with-store.js';

interface Options extends CommonOptions {
  layout?: string;
  now?: string;
  strict?: boolean;
  record?: boolean;
  all?: boolean;
}

function exitCode({ units, findings }: Report, strict = false): number {
  const isFlawed = units.some(({ verdict, decision }) => !decision && verdict !== null && verdict !== 'PASS');
  return Number(
    findings.some(needsFixNow) || units.some((unit) => unit.findings.some(needsFixNow)) || (strict && isFlawed),
  );
}

export async function run(options: Options, dir?: string): Promise<number> {
  const place = placeOf(options, dir);
  const config = loadConfig(place);
  const now = timeOption('--now', options.now);
  const team = new Team(place, config, options.layout);
  const report = await withProgress((progress) =>
    withStore(place, 'read', (store) => auditOnce(team, store, now, progress)),
  );

  if (options.record) {
    const { recordOnce } = await import('../../audit/record-once.js');
    const rejected = await withProgress((progress) =>
      withStore(place, 'open', (store) => recordOnce(team, store, now, progress)),
    );
    (rejected ?? ['A monitor is running on this home, so it does the recording.']).forEach(warn);
  }
  if (options.json) printJson(reportSchema.parse(report));
  else
    print([
      ...summary(report, options),
      ...(report.units.length > 0
        ? [{ paragraph: { text: "For one unit's evidence: a7sus4 show ID", tone: 'faint' } } as const]
        : []),
    ]);
  return exitCode(report, options.strict);
}

import { judgeOnce } from '../../engine/audit.js';
import { CAPABILITIES, type Capability } from '../../evidence/team/check.js';
import { checksOf, runChecks } from '../../engine/team-checks.js';
import { Refusal } from '../../util/errors.js';
import { needsFixNow } from '../../model/finding.js';
import { reportSchema, type Assessment, type Report } from '../../model/report.js';
import { foldKey } from '../../util/words.js';
import { loadConfig } from '../../config/load.js';
import { Workspace } from '../../workspace/workspace.js';
import { capabilityReport } from '../../report/capability.js';
import { summary } from '../../report/summary.js';
import { timeOption } from '../choose.js';
import { placeOf, type CommonOptions } from '../options.js';
import { print, printJson, withProgress } from '../output.js';
import { withStore } from '../with-store.js';

/** The findings on units that are also another capability's concern. */
const ON_UNITS: Record<Exclude<Capability, 'units'>, readonly string[]> = {
  logs: ['agent-error'],
  'cross-agent': ['self-validation', 'wrong-role', 'boundary-unclear'],
  health: [],
};

const withOnly = (units: Assessment[], codes: readonly string[]): Assessment[] =>
  units
    .map((unit) => ({ ...unit, findings: unit.findings.filter(({ code }) => codes.includes(code)) }))
    .filter(({ findings }) => findings.length > 0);

export async function run(
  options: CommonOptions & { now?: string; all?: boolean },
  name: string,
  dir?: string,
): Promise<number> {
  const capability = CAPABILITIES.find((one) => foldKey(one) === foldKey(name));
  if (!capability) throw new Refusal(`There is no capability "${name}". Give one of ${CAPABILITIES.join(', ')}.`);
  const place = placeOf(options, dir);
  const workspace = new Workspace(place, loadConfig(place));
  const now = timeOption('--now', options.now);
  const report = await withProgress((progress) =>
    withStore(place, 'read', async (store): Promise<Report> => {
      const judged = await judgeOnce(workspace, store, now, progress);
      const found = await runChecks({ workspace, store, units: judged.units, now, recording: false }, [capability]);
      const findings = found.map(({ finding }) => finding);
      return capability === 'units'
        ? { ...judged, findings: [...judged.findings, ...findings] }
        : { ...judged, units: withOnly(judged.units, ON_UNITS[capability]), findings };
    }),
  );

  if (options.json) printJson(reportSchema.parse(report));
  else if (capability === 'units') print(summary(report, options));
  else
    print(
      capabilityReport(
        report,
        checksOf([capability]).map((check) => check.name),
        options,
      ),
    );
  return Number([...report.findings, ...report.units.flatMap(({ findings }) => findings)].some(needsFixNow));
}

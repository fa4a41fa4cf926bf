import { withStore } from '../../app/with-store.js';
import { loadConfig } from '../../config/load.js';
import { judgeOnce } from '../../engine/audit.js';
import { Engine } from '../../engine/engine.js';
import { checksOf, runChecks } from '../../engine/team-checks.js';
import { CAPABILITIES, needsFixNow, type Capability } from '../../model/finding.js';
import type { Assessment, Report } from '../../model/report.js';
import { capabilityReport } from '../../report/check-results.js';
import { reportSchema } from '../../report/schema.js';
import { summary } from '../../report/summary.js';
import { ruleOf } from '../../rules/traits.js';
import { Refusal } from '../../util/errors.js';
import { foldKey } from '../../util/words.js';
import { placeFrom, timeOption, type CommonOptions } from '../options.js';
import { print, printJson, withProgress } from '../output.js';

const withOnly = (units: Assessment[], capability: Capability): Assessment[] =>
  units
    .map((unit) => ({ ...unit, findings: unit.findings.filter(({ code }) => ruleOf(code).capability === capability) }))
    .filter(({ findings }) => findings.length > 0);

export async function run(
  options: CommonOptions & { now?: string; all?: boolean },
  name: string,
  dir?: string,
): Promise<number> {
  const capability = CAPABILITIES.find((one) => foldKey(one) === foldKey(name));
  if (!capability) throw new Refusal(`There is no capability "${name}". Give one of ${CAPABILITIES.join(', ')}.`);
  const place = placeFrom(options, dir);
  const engine = new Engine(place, loadConfig(place));
  const { workspace } = engine;
  const now = timeOption('--now', options.now);
  const report = await withProgress((progress) =>
    withStore(place, 'read', async (store): Promise<Report> => {
      const judged = await judgeOnce(engine, store, now, progress);
      const found = await runChecks({ workspace, store, units: judged.units, now, recording: false }, [capability]);
      const findings = found.map(({ finding }) => finding);
      return capability === 'units'
        ? { ...judged, findings: [...judged.findings, ...findings] }
        : { ...judged, units: withOnly(judged.units, capability), findings };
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

import { judgeOnce } from '../engine/audit.js';
import { checksOf, runChecks } from '../engine/team-checks.js';
import type { Capability } from '../model/finding.js';
import type { Assessment, Report } from '../model/report.js';
import { ruleOf } from '../rules/traits.js';
import type { AppContext } from './context.js';
import { engineOf, withStore } from './engine-and-store.js';

const withOnly = (units: Assessment[], capability: Capability): Assessment[] =>
  units
    .map((unit) => ({ ...unit, findings: unit.findings.filter(({ code }) => ruleOf(code).capability === capability) }))
    .filter(({ findings }) => findings.length > 0);

/** Runs one capability alone. Also gives the names of the checks that ran. */
export async function check(
  context: AppContext,
  capability: Capability,
  now: number,
): Promise<{ report: Report; checks: string[] }> {
  const engine = engineOf(context);
  const report = await withStore(context.place, 'read', async (store): Promise<Report> => {
    const judged = await judgeOnce(engine, store, now, context.progress);
    const found = await runChecks({ workspace: engine.workspace, store, units: judged.units, now, recording: false }, [
      capability,
    ]);
    const findings = found.map(({ finding }) => finding);
    return capability === 'units'
      ? { ...judged, findings: [...judged.findings, ...findings] }
      : { ...judged, units: withOnly(judged.units, capability), findings };
  });
  return { report, checks: checksOf([capability]).map(({ name }) => name) };
}

import type { Unit } from '../../model/unit.js';
import type { Workspace } from '../../workspace/workspace.js';
import { textsOf } from './texts.js';

/** The unit with its admissions as reports of failure. From a reviewer they are findings, and some briefs ask for failing tests. */
export function withAdmissions(unit: Unit, workspace: Workspace): Unit {
  if (!unit.admissions) return unit;
  const { orders, asksForStub } = textsOf(workspace)(unit).orders;
  if (orders === 'no-change' || asksForStub) return unit;
  return { ...unit, statusReports: [...unit.statusReports, ...unit.admissions] };
}

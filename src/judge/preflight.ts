import type { Preflight } from '../model/report.js';
import type { JudgeSettings } from '../model/settings.js';
import type { Unit } from '../model/unit.js';

/** How a unit can be audited, going by the traces that it should leave. */
export function preflight({ signals, deliverables, criteria }: Unit, { signalFloor }: JudgeSettings): Preflight {
  if (signals.length >= signalFloor && signals.length > 0) return { signals, mode: 'live-monitor', confidence: 'full' };
  const checkable = deliverables.length > 0 || criteria.length > 0;
  const mode = checkable ? 'post-hoc-static-audit' : signals.length > 0 ? 'gm-inspection' : 'human-glance';
  return { signals, mode, confidence: 'degraded' };
}

/** A refused unit is not watched: it never stalls, and is audited when its claim or deliverables come. */
export const isRefused = (unit: Unit, settings: JudgeSettings): boolean =>
  preflight(unit, settings).mode !== 'live-monitor' && (settings.belowFloor ?? unit.belowFloor) === 'refuse';

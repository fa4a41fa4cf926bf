import type { Launch } from '../../model/launch.js';
import type { Receipt } from '../../model/receipt.js';

/** Converts launches to hook receipts: one for an agent's last activity, and one for an error that ended it. */
export function receiptsOf(launches: readonly Launch[]): Receipt[] {
  return launches.flatMap(({ unit, agent, session, isSubagent, workedAt, endedOn, file }): Receipt[] => {
    if (!unit && (agent === undefined || isSubagent)) return [];
    const about = { unit: unit?.id, agent, session };
    const work: Receipt[] = workedAt === undefined ? [] : [{ ...about, kind: 'activity', at: workedAt, event: 'work' }];
    if (!endedOn) return work;
    const { at, code, line } = endedOn;
    return [...work, { ...about, kind: 'error', at, event: 'API error', error: code, source: { path: file, line } }];
  });
}

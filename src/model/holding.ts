import type { Unit } from './unit.js';

/** When an agent held a unit. */
export interface Holding {
  /** The earliest and the latest that it can have begun. */
  notBefore?: number;
  startedBy: number;
  /** Left out while it is still held. */
  end?: number;
  started: boolean;
}

export function holdingOf({ dispatchedAt, roundAt, brief, status, statusReports, attempt, started }: Unit): Holding {
  const since = Math.max(dispatchedAt ?? -Infinity, roundAt ?? -Infinity);
  const ending = statusReports.find(
    (report) =>
      report.source === 'status' ||
      report.source === 'move' ||
      (report.latest >= since && (report.attempt ?? Infinity) >= attempt),
  );
  return {
    // A brief with a status is edited as the work goes on, so its time says nothing of how early that began.
    notBefore: dispatchedAt ?? (status === undefined ? brief.time : undefined),
    // A stated time may be a bare date or a wrong clock's, so only the brief's own time shows that work had begun.
    startedBy: Math.max(dispatchedAt ?? -Infinity, brief.time),
    end: ending?.at,
    started,
  };
}

export interface HeldUnit {
  key: string;
  holding: Holding;
}

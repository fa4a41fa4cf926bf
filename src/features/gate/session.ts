// What the gate remembers of one agent's session.
import type { Receipt } from '../../model/receipt.js';
import type { RecordedRefusal } from '../../model/refusal.js';

export interface SessionSoFar {
  /** How many of its stops have been refused since one went through. */
  refusedInARow: number;
  /** When it last claimed something and went through, or else began, if that is known. */
  since?: number;
}

export function sessionSoFar(
  stop: Receipt,
  receipts: readonly Receipt[],
  refusals: readonly RecordedRefusal[],
  beganAt?: number,
): SessionSoFar {
  const refusedAt = new Set(
    refusals.flatMap(({ session, at }) => (session === (stop.session ?? '') ? Date.parse(at) : [])),
  );
  const earlier = receipts.filter(({ session, at }) => session === stop.session && at < stop.at);
  const through = earlier.filter(
    ({ event, subagent, at }) => event === stop.event && subagent === stop.subagent && !refusedAt.has(at),
  );
  const lastThrough = Math.max(...through.map(({ at }) => at));
  const lastClaim = Math.max(...through.flatMap(({ kind, at }) => (kind === 'stop' ? at : [])));
  const began = beganAt ?? Math.min(...earlier.map(({ at }) => at));
  // Subagents share their parent's session, so only their own transcripts date them.
  const since = stop.subagent === undefined ? [lastClaim, began].find(Number.isFinite) : beganAt;
  return { refusedInARow: [...refusedAt].filter((at) => at > lastThrough).length, since };
}

import fs from 'node:fs';
import * as z from 'zod';
import { statePath, type Place } from '../config/places.js';
import { replaceFile } from '../util/files.js';
import { SECOND } from '../util/time.js';
import { isLocked } from './lock.js';

export const HEARTBEAT_EVERY = 2 * SECOND;
const DEAD_AFTER = 10 * SECOND;

const heartbeatSchema = z.object({
  pid: z.number(),
  startedAt: z.string(),
  /** When the last cycle finished. */
  heartbeatAt: z.string().nullable(),
  /** When it was asked to stop, if it was. */
  stoppedAt: z.string().optional(),
  /** Why its cycles are failing, if they are. */
  trouble: z.string().optional(),
  watching: z
    .object({ layouts: z.array(z.string()), folders: z.number(), by: z.enum(['events', 'polling']) })
    .optional(),
  nextDue: z.object({ at: z.string(), unit: z.string().optional() }).optional(),
  nextRescanAt: z.string().optional(),
  units: z.number().optional(),
  pendingDeliveries: z.number().optional(),
});

export type Heartbeat = z.infer<typeof heartbeatSchema>;

const heartbeatPath = (place: Place): string => statePath(place, 'heartbeat.json');

export const writeHeartbeat = (place: Place, beat: Heartbeat): void =>
  replaceFile(heartbeatPath(place), JSON.stringify(beat));

export function readHeartbeat(place: Place): Heartbeat | undefined {
  try {
    return heartbeatSchema.parse(JSON.parse(fs.readFileSync(heartbeatPath(place), 'utf8')));
  } catch {
    return undefined;
  }
}

export interface Liveness extends Partial<Heartbeat> {
  alive: boolean;
  heartbeatAt: string | null;
  /** Why it is not alive. */
  reason?: string;
}

/** Alive means that a process holds the lock and that its cycles finish: neither alone proves it. */
export function liveness(place: Place, now: number): Liveness {
  const beat = readHeartbeat(place);
  const heartbeatAt = beat?.heartbeatAt ?? null;
  const dead = (reason: string): Liveness => ({ alive: false, ...beat, heartbeatAt, reason });
  if (!isLocked(place))
    return dead(
      beat ? (beat.stoppedAt ? 'It was stopped.' : 'Its process is gone.') : 'No monitor has run on this home.',
    );
  if (beat?.trouble !== undefined) return dead(`Its cycles are failing: ${beat.trouble}`);
  if (!beat?.watching || beat.stoppedAt || heartbeatAt === null) return dead('It has not finished its first pass.');
  return now - Date.parse(heartbeatAt) > DEAD_AFTER
    ? dead('Its process is there, but its cycles have stopped.')
    : { alive: true, ...beat };
}

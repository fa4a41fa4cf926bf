import { messageOf } from '../util/errors.js';
import type { Unreadable } from '../model/unit.js';

export const STATES = ['needs-person', 'skipped', 'running', 'ready', 'waiting', 'ended'] as const;

/** The state of one piece of work, and why. `status` prints it, and `run` acts on it. */
export interface WorkStatus {
  id: string;
  to?: string;
  path: string;
  state: (typeof STATES)[number];
  why: string;
  /** The studio's next action. Running it twice does no harm. */
  act?: () => void;
  /** When the state will change even if no file does. */
  dueAt?: number;
}

export type WorkStage = Omit<WorkStatus, 'id' | 'to' | 'path'>;

export const waiting = (why: string, dueAt?: number): WorkStage => ({ state: 'waiting', why, dueAt });
export const needsPerson = (why: string): WorkStage => ({ state: 'needs-person', why });
export const skipped = (why: string): WorkStage => ({ state: 'skipped', why });
export const ready = (why: string, act: () => void): WorkStage => ({ state: 'ready', why, act });
export const ended = (why: string): WorkStage => ({ state: 'ended', why });

export const BEING_WRITTEN = waiting('It is being written.');

/** An error from `place` skips this piece of work only. */
export function workStatus(id: string, to: string | undefined, path: string, place: () => WorkStage): WorkStatus {
  try {
    const { state, why, act, dueAt } = place();
    return { id, to, path, state, why, act, dueAt };
  } catch (error) {
    return { id, to, path, state: 'skipped', why: messageOf(error) };
  }
}

export const unreadable = ({ path, cause }: Unreadable): WorkStatus => ({
  id: path,
  path,
  ...skipped(`It cannot be read: ${cause.replace(/\.$/, '')}.`),
});

export const needsAttention = ({ state }: WorkStatus): boolean => state === 'needs-person' || state === 'skipped';

import * as z from 'zod';
import { oneOf, settings } from '../util/schema.js';
import { SECOND } from '../util/time.js';
import { duration } from './values.js';

const LIFECYCLES = ['daemon', 'dispatch', 'periodic', 'manual', 'off'] as const;

export interface CheckSchedule {
  lifecycle: (typeof LIFECYCLES)[number];
  every?: number;
}

/** `health: off` is short for `health: {lifecycle: off}`. */
const schedule = (lifecycle: CheckSchedule['lifecycle'], what: string): z.ZodType<CheckSchedule> =>
  z
    .union([
      oneOf(LIFECYCLES).transform((word) => ({ lifecycle: word })),
      settings({
        lifecycle: oneOf(LIFECYCLES).default(lifecycle).describe('When the monitor runs it.'),
        every: duration
          .refine((ms) => ms >= SECOND, 'expected 1s or more; to stop it, set the lifecycle to manual or off')
          .optional()
          .describe('The longest that the monitor goes without running it.'),
      }),
    ])
    .prefault({})
    .describe(`${what} Default: ${lifecycle}.`);

export const checks = settings({
  units: schedule('daemon', 'Streaks and reopened items.'),
  logs: schedule('periodic', "What the agents' transcripts show."),
  'cross-agent': schedule('periodic', 'Scaffolds, skills, wiki links and the growth of instructions.'),
  health: schedule('periodic', 'Trends, stale locks and stale scratch files.'),
})
  .prefault({})
  .describe('The lifecycle of each capability.');

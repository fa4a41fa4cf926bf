import * as z from 'zod';
import { explain, flag, oneOf, respelling } from '../../util/schema.js';
import { refuse, type Parsed } from '../../text/parsed.js';
import { RISKS } from '../settings.js';
import type { BoardItem } from './item.js';

const NO_STEP = 'expected a step with `to` and `title`';
const noStatus = z.never("a step has no status of its own; the goal's stepsDone counts those that are done").optional();

const shape = {
  to: z.string('expected the one role that does this step; none is assumed').transform((to) => to.replace(/^@/, '')),
  title: z.string('expected a title'),
  body: z.string('expected text').optional(),
  review: flag.optional(),
  risk: oneOf(RISKS).optional(),
  status: noStatus,
  done: noStatus,
};

const planSchema = z
  .array(z.preprocess(respelling(Object.keys(shape)), z.looseObject(shape, NO_STEP)), 'expected a list of steps')
  .min(1, 'expected a list of steps');

export type PlanStep = z.infer<typeof planSchema>[number];

export function planOf({ plan }: BoardItem): Parsed<{ steps: PlanStep[] }> {
  const checked = planSchema.safeParse(plan);
  return checked.success ? { ok: true, steps: checked.data } : refuse(explain(checked.error, ['plan']));
}

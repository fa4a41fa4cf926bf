import * as z from 'zod';
import { VERDICTS } from './verdict.js';

export const CLAIM_RESULTS = ['held', 'failed', 'refused', 'unverifiable'] as const;

/** How the first claim of one attempt fared. What is fixed later changes the unit's verdict, and not this. */
export const firstClaimSchema = z.object({
  attempt: z.int(),
  at: z.string().meta({ format: 'date-time' }),
  agents: z.array(z.string()),
  result: z.enum(CLAIM_RESULTS).describe('`failed`: a FAIL, or the work contradicts it. `refused`: by the gate.'),
  verdict: z.enum(VERDICTS).nullable().describe("The attempt's first, or a person's. Null if it has had none."),
  codes: z.array(z.string()).describe('Of the FAILs and deviations that it was first judged or refused for.'),
  checked: z.boolean().describe("It was held against more than the agent's word."),
  fixed: z.boolean().describe('It did not hold, and the unit now does.'),
  watched: z.boolean().describe('The record saw the unit change, so its times are not those of a copy.'),
});

export type FirstClaim = z.infer<typeof firstClaimSchema>;

import * as z from 'zod';

/** One time that the gate turned a claim back. */
export const refusalSchema = z.object({
  at: z.string().meta({ format: 'date-time' }),
  attempt: z.int(),
  codes: z.array(z.string()).describe('Of the findings that it was refused for.'),
  reasons: z.array(z.string()),
});

export type GateRefusal = z.infer<typeof refusalSchema>;

export interface RecordedRefusal extends GateRefusal {
  /** The unit's key, id and layout. */
  key: string;
  id: string;
  layout: string;
  agent: string | null;
  /** Set when a stop was refused. */
  session?: string;
}

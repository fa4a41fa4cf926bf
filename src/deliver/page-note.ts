// A unit's page ends in a short note of where the unit stood. It lets a new store, after the old one was damaged or
// deleted, keep a pass whose files have since been tidied away, and alert nobody again for what they already know.
import * as z from 'zod';
import { VERDICTS } from '../model/verdict.js';
import type { Recorded } from '../store/units.js';
import { tryParseJson } from '../util/schema.js';

const noteSchema = z.object({
  at: z.number(),
  basis: z.string(),
  verdict: z.enum(VERDICTS).nullable(),
  codes: z.array(z.string()),
  ruled: z
    .object({
      kind: z.enum(['ack', 'override']),
      verdict: z.enum(VERDICTS).optional(),
      covers: z.array(z.string()).optional(),
    })
    .optional(),
});

export type PageNote = z.infer<typeof noteSchema>;

/** It holds no audited text, so nothing in it can end the comment. */
export function noteOf({ revisedAt, judgment: { assessment, attemptState }, decision }: Recorded): string {
  const note: PageNote = {
    at: Math.max(revisedAt, Date.parse(assessment.since)),
    basis: attemptState.requirementsHash,
    verdict: assessment.verdict,
    codes: [...new Set(assessment.findings.map(({ code }) => code))],
    ruled: decision && { kind: decision.kind, verdict: decision.verdict, covers: decision.covers },
  };
  return `<!-- A7sus4 ${JSON.stringify(note)} -->`;
}

export function noteIn(page: string | undefined): PageNote | undefined {
  const json = /^<!-- A7sus4 (\{.*\}) -->\s*<!--.*-->\s*$(?![^])/m.exec(page ?? '')?.[1] ?? '';
  return noteSchema.safeParse(tryParseJson(json)).data;
}

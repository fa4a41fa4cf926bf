import * as z from 'zod';
import { CAUSES } from './finding.js';
import { firstClaimSchema } from './first-claim.js';
import { refusalSchema } from './refusal.js';
import { MODES, STATES, VERDICTS, VERIFIERS } from './verdict.js';

const time = z.string().meta({ format: 'date-time' });
const verdict = z.enum(VERDICTS);

const evidence = z.object({
  path: z.string(),
  line: z.int().optional(),
  expected: z.string().optional(),
  observed: z.string().optional(),
});

export const findingSchema = z.object({
  code: z.string(),
  cause: z.enum(CAUSES),
  channel: z.enum(['team-status', 'wiki', 'work-log']),
  action: z.enum(['fix-now', 'team-review', 'none']),
  subject: z.string().optional().describe('The unit, agent, signal or path that the finding is about.'),
  message: z.string(),
  recommendation: z.string(),
  evidence: z.array(evidence),
  output: z.string().optional().describe("The end of a check's output."),
  retryable: z.boolean().optional(),
  details: z
    .array(z.string())
    .optional()
    .describe('What tells it from another case with the same code and subject, such as the reason that was stated.'),
  acknowledged: z.boolean().optional().describe('A person has decided on it, so it no longer sets the exit code.'),
});

export const preflightSchema = z.object({
  signals: z.array(z.string()),
  mode: z.enum(MODES),
  confidence: z.enum(['full', 'degraded']),
});

const signalSchema = z.object({
  name: z.string(),
  seen: z.boolean(),
  path: z.string().optional(),
  at: time.optional(),
  bytes: z.int().optional(),
});

const deliverableSchema = z.object({
  path: z.string().describe('As the brief or the done record names it.'),
  line: z.int().optional().describe('The line of the brief that names it.'),
  asked: z.array(z.string()),
  observed: z.string(),
  foundAt: z.string().optional(),
  at: time.optional(),
  bytes: z.int().optional(),
});

const workSchema = z.object({
  branch: z.string().optional().describe("The unit's own, if it has one."),
  commits: z.array(z.string()).describe('The latest 50, oldest first.'),
  files: z.array(z.string()).describe('The first 200.'),
  moreFiles: z.int().optional(),
  uncommitted: z.boolean(),
  merged: z.boolean(),
  tiedBy: z.enum(['branch', 'commit', 'named-files', 'claim']).describe('The surest thing that ties it to the unit.'),
});

const statementSchema = z.object({
  kind: z.enum(['created', 'changed', 'deleted', 'name', 'commit', 'tests']),
  text: z.string().describe('The path, name, hash or words, as the claim has it.'),
  path: z.string().describe('The file that states it.'),
  line: z.int().optional(),
  listed: z.boolean().optional().describe('It stands in a list of changed files, and not in a sentence.'),
  result: z.enum(['found', 'not-found', 'not-checked']),
  observed: z.string(),
});

export const decisionSchema = z.object({
  kind: z.enum(['ack', 'override']),
  verdict: verdict.optional(),
  reason: z.string(),
  at: time,
});

const gateSchema = z.object({ refused: z.boolean(), reasons: z.array(z.string()) });

export const assessmentSchema = z.object({
  id: z.string(),
  layout: z.string(),
  brief: z.string(),
  title: z.string().optional(),
  agent: z.string().nullable(),
  otherAgents: z.array(z.string()).optional().describe('The further agents that the brief is addressed to.'),
  isParent: z.boolean().optional().describe('It is a goal, or has subtasks, so its work is done in other units.'),
  wave: z.string().optional(),
  corrects: z.array(z.string()).optional(),
  attempt: z.int(),
  state: z.enum(STATES),
  verdict: verdict.nullable(),
  reason: z.string().describe('Why the unit is in this state.'),
  since: time.describe('When the files came to show this state.'),
  dispatchedAt: time.optional(),
  claimedAt: time.optional(),
  nextCheckAt: time.optional().describe('When time alone could change the state.'),
  preflight: preflightSchema,
  signals: z.array(signalSchema),
  deliverables: z.array(deliverableSchema),
  verifiedBy: z
    .array(z.enum(VERIFIERS))
    .optional()
    .describe("What the verdict rests on; if nothing, the agent's word. A record from an earlier version lacks it."),
  work: workSchema.optional().describe('The changes in git that are tied to the unit.'),
  statements: z.array(statementSchema).optional().describe('What the claim says of the work, and what was found.'),
  notes: z.array(z.string()).describe('What was seen, or not understood, and counts against nobody.'),
  findings: z.array(findingSchema),
  decision: decisionSchema.optional(),
  gate: gateSchema.optional().describe('Given by the gate alone.'),
  firstClaims: z.array(firstClaimSchema).optional().describe('One for each attempt that was claimed, oldest first.'),
});

export const revisionSchema = assessmentSchema
  .pick({
    attempt: true,
    state: true,
    verdict: true,
    reason: true,
    findings: true,
    decision: true,
    claimedAt: true,
    verifiedBy: true,
  })
  .extend({
    at: time,
    agents: z.array(z.string()).optional().describe('Whose unit it was. A record from an earlier version lacks it.'),
  });

export const reportSchema = z.object({
  schemaVersion: z.literal(1),
  layouts: z.array(z.string()),
  units: z.array(
    assessmentSchema.extend({
      revisions: z.array(revisionSchema).optional(),
      refusals: z.array(refusalSchema).optional(),
    }),
  ),
  findings: z.array(findingSchema),
});

export type Evidence = z.infer<typeof evidence>;
export type Finding = z.infer<typeof findingSchema>;
export type Preflight = z.infer<typeof preflightSchema>;
export type SignalReport = z.infer<typeof signalSchema>;
export type DeliverableReport = z.infer<typeof deliverableSchema>;
export type WorkReport = z.infer<typeof workSchema>;
export type StatementReport = z.infer<typeof statementSchema>;
export type Decision = z.infer<typeof decisionSchema>;
export type GateResult = z.infer<typeof gateSchema>;
export type Assessment = z.infer<typeof assessmentSchema>;
export type Revision = z.infer<typeof revisionSchema>;
export type Report = z.infer<typeof reportSchema>;

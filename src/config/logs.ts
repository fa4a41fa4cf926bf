import * as z from 'zod';
import { CLIS } from '../model/launch.js';
import { listOf, oneOf, settings } from '../util/schema.js';
import { text } from './values.js';

const NO_PRICE = 'expected the price of a million tokens, as a number such as 1.25';

const price = z.preprocess(
  (value) => (typeof value === 'string' && /^(\d+\.?\d*|\.\d+)$/.test(value) ? Number(value) : value),
  z.number(NO_PRICE).min(0, NO_PRICE),
);

const prices = settings({
  input: price,
  output: price,
  cacheRead: price.optional(),
  cacheWrite: price.optional(),
  cacheWrite1h: price.optional(),
});

const role = settings({
  folder: listOf(text).optional().describe('Working folders, from the root.'),
  subagent: listOf(text).optional().describe('Subagent types.'),
  model: listOf(text).optional().describe('Models; * stands for any text.'),
  cli: oneOf(CLIS).optional(),
}).refine((rule) => Object.keys(rule).length > 0, 'expected at least one of folder, subagent, model, cli');

export const logs = settings({
  paths: listOf(text).default([]).describe('Transcripts, or folders of them, from the root. Default: none are read.'),
  roots: listOf(text).default([]).describe("Other paths under which agents see the team's root, as in a container."),
  roles: z
    .record(text, role, 'expected roles, each with its folder, subagent, model or cli')
    .default({})
    .describe('How to tell a role whose launches do not start in agent-<name>/.'),
  prices: z
    .record(text, prices, 'expected models, each with its prices')
    .default({})
    .describe('What a million tokens cost, by model; * stands for any text.'),
  readOnly: listOf(text).default([]).describe('Commands, by their first words, and tools that change nothing.'),
});

export type LogSettings = z.infer<typeof logs>;

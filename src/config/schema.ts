import * as z from 'zod';
import { layoutSchema } from '../layouts/schema.js';
import { flag, listOf, oneOf, settings, whole } from '../util/schema.js';
import { checks } from './checks.js';
import { logs } from './logs.js';
import { command, duration, text, timeLimit, url } from './values.js';
import { verify } from './verify.js';

export const DEFAULT_CHANNELS = {
  history: 'audit-history',
  workLog: 'agent-A7sus4/work-log',
  wiki: 'wiki/A7sus4',
  teamStatus: 'team-status/A7sus4.md',
};

export const configSchema = settings({
  layouts: listOf(z.union([text, layoutSchema]))
    .optional()
    .describe("Names of built-in layouts, paths of layout files, or the team's own definitions. Default: detected."),
  agents: listOf(text).optional().describe('Who may be addressed. Default: anyone.'),
  signalFloor: whole(1).default(2).describe('How many signals a unit must be expected to leave to be watched live.'),
  belowFloor: oneOf(['refuse', 'degrade']).optional().describe("Default: the layout's."),
  grace: duration.prefault('30s').describe('How long after a claim its files may still arrive.'),
  stopGrace: duration.prefault('3m').describe('The same, when a stop hook is the only claim.'),
  stallAfter: duration.prefault('1h').describe('How long started work with no deadline may stay unchanged.'),
  chainWithin: duration.prefault('15m').describe('How soon after a pass the next agent must be briefed.'),
  mergeWithin: duration.prefault('3d').describe("How soon after a pass a unit's own branch must be merged."),
  rules: z
    .record(
      z.string(),
      z.union([oneOf(['on', 'off']), flag.transform((isOn) => (isOn ? 'on' : 'off'))], 'expected on or off'),
    )
    .default({})
    .describe('Finding codes that are turned off, as `stub-added: off`.'),
  verify: verify.default({}).describe("The team's own checks, by name, to run on each unit's work."),
  verifyAtOnce: whole(1).default(1).describe('How many checks may run at the same time.'),
  gate: settings({
    maxBlocks: whole(0)
      .default(2)
      .describe('How often a stop may be refused: on one attempt, or in a row in one session.'),
  }).prefault({}),
  allow: listOf(text).default([]).describe('Folders outside the root that links and deliverables may lead to.'),
  channels: settings({
    history: text.default(DEFAULT_CHANNELS.history),
    workLog: text.default(DEFAULT_CHANNELS.workLog),
    wiki: text.default(DEFAULT_CHANNELS.wiki),
    teamStatus: text.default(DEFAULT_CHANNELS.teamStatus),
    statusBlock: text
      .optional()
      .describe("The team's own status file, from the root, in which a marked block is kept."),
  })
    .prefault({})
    .describe('Where reports go, from the home.'),
  notify: settings({
    command: command.optional(),
    webhook: url.optional(),
    timeout: duration.prefault('10s'),
  }).prefault({}),
  heartbeatUrl: url
    .optional()
    .describe('Pinged while cycles finish, so that something else can notice when they stop.'),
  poll: duration.optional().describe('Look this often instead of using file events.'),
  rescan: duration
    .optional()
    .describe('How often everything is checked for lost events. Default: by the size of the team.'),
  checks,
  logs: logs.prefault({}).describe("The agents' transcripts, for the log audit."),
  reviewEvery: duration.prefault('7d').describe('How often the monitor writes a team review. 0 switches that off.'),
  secondContext: settings({
    command: command
      .optional()
      .describe('Given the evidence on standard input, it prints advice. Default: none, so nothing is asked.'),
    timeout: timeLimit.prefault('5m').describe('How long one answer may take.'),
    dailyBudget: whole(0).default(10).describe('How many times a day (UTC) the command may be asked.'),
  })
    .prefault({})
    .describe('Advice from another context on anomalies, and on units that only inspection can check.'),
});

export type Config = z.infer<typeof configSchema>;

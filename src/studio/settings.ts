import fs from 'node:fs';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { duration, text } from '../config/values.js';
import { Refusal } from '../util/errors.js';
import { flag, isMapping, oneOf, settings, whole } from '../util/schema.js';
import { DAY } from '../util/time.js';
import { fold } from '../util/words.js';
import { readSettings } from '../config/load.js';

export const SETTINGS = 'studio.yaml';

export const RISKS = ['low', 'medium', 'high'] as const;
export type Risk = (typeof RISKS)[number];

/** A part of a file's name, in which `__` separates the parts. */
export const NAME = /^(?!.*__)(?=.{1,40}$)[\p{L}\p{N}](?:[\p{L}\p{N}_.-]*[\p{L}\p{N}])?$/u;
export const NAME_RULE = 'a name is up to 40 letters and digits, with . - or a single _ between them';

const NO_LIST = 'expected a list, the program and then its arguments, as in [claude, -p]; no shell is used';

const command = z.array(z.string('expected text; put it in quotes'), NO_LIST).min(1, NO_LIST);
/** A timer cannot wait longer than about 24 days. */
const timeout = duration.refine((ms) => ms > 0 && ms <= 24 * DAY, 'expected a duration above 0 and up to 24d');

const role = settings({
  command: command.optional().describe('The program and its arguments. A role with none is a person.'),
  folder: text.default('.').describe('Where the command runs, from the root.'),
  sessions: text.optional().describe("The folder of the CLI's session files, in which it records its error codes."),
  timeout: timeout.optional(),
  retries: whole(0).optional(),
  worktree: flag.optional(),
  audit: flag.default(true).describe("With false, this role's tasks are accepted without the auditor."),
  concurrency: whole(1).default(1).describe('How many launches of this role may run at once.'),
});

const roles = z.preprocess(
  (value) =>
    isMapping(value) ? Object.fromEntries(Object.entries(value).map(([key, one]) => [key, one ?? {}])) : value,
  z.record(z.string(), role, 'expected roles, each with its command'),
);

const studioSchema = settings({
  roles: roles.describe('Whom work may be addressed to.'),
  orchestrator: text.optional().describe('The role that reviews. Default: none, so reviews wait for a person.'),
  concurrency: whole(1).default(4).describe('How many launches may run at once.'),
  timeout: timeout.prefault('30m').describe('How long a launch may take.'),
  retries: whole(0).default(3).describe('How often a launch is tried again after an overloaded server.'),
  backoff: duration.prefault('30s').describe('The wait before the first retry. It doubles each time.'),
  returns: whole(0).default(2).describe('How often work may come back before a person must look.'),
  launches: whole(1).default(3).describe('How often one item may be launched within a day, not counting retries.'),
  gate: oneOf([...RISKS, 'none'])
    .default('high')
    .describe('The lowest risk that waits for approval.'),
  audit: z
    .union([command, flag], 'expected true, or a command as a list, such as [a7sus4, gate, --json, --strict]')
    .transform((audit) => audit || undefined)
    .optional()
    .describe("Whether the auditor's gate must pass a finished task, or a command that prints the auditor's JSON."),
  worktree: flag.default(false).describe('Whether each task gets a git worktree and a branch of its own.'),
  repo: text.regex(NAME, NAME_RULE).optional().describe("For routed names. Default: the root's name."),
  scratch: settings({
    sweep: flag.default(true),
    sweepAfter: duration.prefault('3d').describe('How long a scratch file that nothing names may lie untouched.'),
    emptyAfter: duration.prefault('7d').describe('How long it then stays in the trash.'),
  }).prefault({}),
}).superRefine(({ roles, orchestrator }, context) => {
  const names = Object.keys(roles);
  const fault = (message: string, ...path: string[]): void => context.addIssue({ code: 'custom', path, message });
  for (const name of names) {
    if (!NAME.test(name)) fault(NAME_RULE, 'roles', name);
    if (names.find((other) => fold(other) === fold(name)) !== name) fault('this role is given twice', 'roles', name);
  }
  if (orchestrator !== undefined && !names.some((name) => fold(name) === fold(orchestrator)))
    fault(`"${orchestrator}" is none of the roles, which are ${names.join(', ')}`, 'orchestrator');
});

export type StudioConfig = z.infer<typeof studioSchema>;

export const studioJsonSchema = (): object => ({ title: SETTINGS, ...z.toJSONSchema(studioSchema, { io: 'input' }) });

type InheritedKey = 'timeout' | 'retries' | 'worktree';

export type StudioRole = Required<Pick<StudioConfig, InheritedKey>> &
  Omit<StudioConfig['roles'][string], InheritedKey> & { name: string; isOrchestrator: boolean };

export function loadSettings(root: string): StudioConfig {
  const file = join(root, SETTINGS);
  if (!fs.existsSync(file)) throw new Refusal(`There is no ${file}. \`a7sus4-studio init\` writes one.`);
  return readSettings(file, studioSchema);
}

/** The role of that name in any letter case, with the defaults filled in. */
export function roleOf(all: StudioConfig, wanted: string | undefined): StudioRole | undefined {
  const found = Object.entries(all.roles).find(([name]) => fold(name) === fold(wanted ?? ''));
  if (!found) return undefined;
  const [name, own] = found;
  const isOrchestrator = fold(name) === fold(all.orchestrator ?? '');
  return {
    ...own,
    name,
    isOrchestrator,
    timeout: own.timeout ?? all.timeout,
    retries: own.retries ?? all.retries,
    worktree: own.worktree ?? all.worktree,
    // With two orchestrator launches at once, a change to an item could not be attributed.
    concurrency: isOrchestrator ? 1 : own.concurrency,
  };
}

export const noSuchRole = ({ roles }: StudioConfig, name: string): string =>
  `"${name}" is none of the roles in ${SETTINGS}, which are ${Object.keys(roles).join(', ')}.`;

export const isGated = ({ gate }: StudioConfig, risk: Risk | undefined): boolean =>
  gate !== 'none' && RISKS.indexOf(risk ?? 'low') >= RISKS.indexOf(gate);

export const repoOf = ({ repo }: StudioConfig, root: string): string =>
  repo ??
  (basename(root)
    .match(/[\p{L}\p{N}]+/gu)
    ?.join('-')
    .replace(/(?<=^.{40}).*/u, '')
    .replace(/-$/, '') ||
    'team');

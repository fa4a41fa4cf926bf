import * as z from 'zod';
import { flag, listOf, oneOf, settings } from '../util/schema.js';
import { SIGNALS } from '../model/unit.js';
import { expressionIn } from './pattern.js';
import { flawsIn } from './validate.js';

const word = z.string('expected text').min(1, 'expected text');
const words = listOf(word);

const pattern = word
  .refine((path) => !/^([/~]|[a-z]:)|(^|[/\\])\.\.([/\\]|$)/i.test(path), 'expected a path inside the root')
  .describe('A path from the root, with <captures>, <deep...> captures, {alternatives}, * and **.');

function isExpression(source: string): boolean {
  try {
    return Boolean(new RegExp(source, 'u'));
  } catch {
    return false;
  }
}

const openings = listOf(
  word.refine((source) => source === '*' || isExpression(source), 'expected a regular expression'),
);

const condition = z.record(
  z.string(),
  listOf(word.refine((value) => isExpression(expressionIn(value) ?? ''), 'expected a regular expression')),
);

const ruleOptions = settings({
  path: listOf(pattern),
  format: oneOf(['markdown', 'yaml', 'json', 'jsonl']).optional().describe('Default: by the extension.'),
  under: words
    .optional()
    .describe('The keys that the fields sit under. A list, * or <name> gives a unit for each row.'),
  id: words.optional().describe("A unit's id, from <captures> and <keys>. The first that can be filled is used."),
  fields: z.record(z.string(), words).optional().describe("For each of the auditor's keys, the team's own."),
  where: condition.optional().describe('Only files or rows with one of these values; * is any, and /…/ an expression.'),
  status: word.optional().describe('The status of every file here, whatever it says.'),
  started: flag.optional().describe('Being here counts as started.'),
  archived: flag.optional().describe('Being here is the archive signal.'),
  prose: flag.optional().describe('Whether the text is read for deliverables.'),
  tasks: openings
    .optional()
    .describe('Each checkbox line that starts with such an id is a brief, as <task>; * is any.'),
  orAnyBox: flag.optional().describe('In a file with no such line, each box that is not under another is a brief.'),
  details: flag.optional().describe('A task includes the lines under it, and a hash that ends its line is its commit.'),
  headings: openings.optional().describe('Each section whose heading starts with such an id is a brief, as <task>.'),
}).meta({ id: 'rule' });
export type FileRuleSpec = z.infer<typeof ruleOptions>;

const rules = listOf(z.union([pattern.transform((path): FileRuleSpec => ({ path: [path] })), ruleOptions]));

const layoutOptions = settings({
  name: word.regex(/^[\p{L}\p{N}][\p{L}\p{N}._-]*$/u, 'expected a name of letters, digits and hyphens'),
  description: word.optional(),
  id: word.default('<id>').describe("A unit's id, from the captures in a file's path."),
  agent: word.default('<to>').describe('Its agent, likewise, when the brief has no `to`.'),
  shortIds: flag.default(false).describe('Replies and records may drop what follows a number in the id.'),
  briefs: rules,
  replies: rules.default([]),
  records: rules.default([]),
  activity: rules.default([]).describe('Files whose changes only hold off a stall.'),
  claim: listOf(oneOf(['record', 'reply', 'status', 'move']))
    .optional()
    .describe('What says "finished". Default: a record if there are any, else a reply, else the status.'),
  signals: listOf(oneOf(SIGNALS)).optional().describe('What every unit leaves. Default: its claim.'),
  attempts: oneOf(['stated', 'slot', 'files', 'headings']).default('stated').describe('How a re-dispatch shows.'),
  fields: z.record(z.string(), words).default({}).describe("For each of a brief's keys, the team's own."),
  statuses: settings({
    finished: words.optional(),
    failure: words.optional(),
    withdrawn: words.optional(),
    started: words.optional(),
    notStarted: words.optional(),
    noOp: words.optional(),
    terminal: word.optional().describe('The only status that means finished.'),
  }).default({}),
  withdrawn: condition.optional().describe('A finished unit with these values was withdrawn, not done.'),
  parents: condition.optional().describe('A unit with these values lives through its children.'),
  checklist: settings({
    headings: words.default(['Acceptance criteria']),
    markers: z.tuple([word, word], 'expected the opening and the closing marker').optional(),
    field: word.optional().describe('The key of a list of items, each with a title and a status.'),
  }).optional(),
  prose: flag.default(true),
  pathsStartAtRoot: flag
    .default(false)
    .describe('Whether a file asked for in prose is required even if its first folder does not exist.'),
  guessedPaths: flag
    .default(false)
    .describe(
      'Whether declared paths are guesses, so that a file that the claim wrote may stand in for an absent one.',
    ),
  expectsWork: flag
    .default(false)
    .describe('Whether a unit should change something, unless its own words say otherwise.'),
  paperwork: listOf(pattern).default([]).describe("More of the tracker's own files. A change to one is not work."),
  statements: settings({
    headings: words.default([]).describe('The sections of a brief in which the agent says what it did.'),
    fields: words.default([]).describe('The keys of a brief in which it does so, or lists files or commits.'),
    log: pattern.optional().describe("A file beside the brief, with a section headed by each unit's id."),
  }).prefault({}),
  timezone: oneOf(['local', 'utc']).default('local').describe('Of times that state no zone.'),
  belowFloor: oneOf(['refuse', 'degrade']).default('degrade'),
  orphans: flag.default(true).describe('Whether a reply or record with no brief is reported.'),
  idle: flag.default(false).describe('Whether ready work that nobody starts is reported.'),
  detect: listOf(pattern).default([]).describe('Folders that show the layout is in use before it has a brief.'),
  values: z
    .record(z.string(), settings({ file: listOf(pattern), key: word, default: word }))
    .default({})
    .describe("Values read from the team's own settings, used as $name. Of a list, the last item is taken."),
});

/** A layout as its file gives it. */
export type LayoutSpec = z.infer<typeof layoutOptions>;

export const layoutSchema = layoutOptions
  .superRefine(
    (layout, context) => {
      for (const flaw of flawsIn(layout)) context.addIssue({ code: 'custom', ...flaw });
    },
    { when: ({ issues }) => issues.length === 0 },
  )
  .meta({ id: 'layout' });

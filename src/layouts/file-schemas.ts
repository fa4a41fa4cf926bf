import * as z from 'zod';
import { flag, listOf, respelling } from '../util/schema.js';

const scalar = z.union([z.number().transform(String), z.string('expected text')]);

// A team may use these keys for purposes of its own, so a value of another shape is passed over.
const text = scalar.optional().catch(undefined);
const names = listOf(scalar).optional().catch(undefined);

const bounds = z.unknown().optional().describe('800-1200, ~2000, or {min, max}.');

const shape = {
  words: bounds,
  chars: bounds,
  lines: bounds,
  sectionCount: text,
  sections: listOf(scalar).optional().describe('Headings that must be there, each with a body.'),
};

const loose = <Shape extends z.ZodRawShape>(keys: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> =>
  z.preprocess(respelling(Object.keys(keys)), z.object(keys, 'expected a path'));

const artifact = loose({
  path: z.string('expected a path'),
  optional: flag.optional().catch(undefined).describe('Its absence is no fault, so it is not checked.'),
  contains: names.describe('Text that must be in the file.'),
  ...shape,
}).meta({ id: 'artifact' });
export type ArtifactFields = z.infer<typeof artifact>;

const pathOnly = z.string().transform((path): ArtifactFields => ({ path }));
const artifacts = listOf(z.union([pathOnly, artifact]));

/** A brief's front matter. */
export const briefSchema = z.object({
  id: text.describe("Default: the file's name."),
  title: text,
  to: names.describe('The agent. Default: the inbox folder.'),
  from: text,
  status: text,
  reason: text,
  dispatched: text.describe('A time.'),
  finishedAt: text.describe('A time, where the status is the claim.'),
  deadline: text.describe('A duration from dispatch, or a time.'),
  attempt: text,
  wave: text,
  signals: listOf(scalar).optional().describe('Any of archive, outbox and done.'),
  artifacts: artifacts.optional().describe('Paths from the root, each tried as it is and then as a glob.'),
  ...shape,
  branch: text.describe('The git branch that holds the work.'),
  forbid: names.describe('Globs for the paths that the work must not change.'),
  verify: names.describe('Names of the configured checks that apply. Default: all.'),
  next: names.describe('The agent who must be briefed once this unit has passed.'),
  after: names,
  reviews: names,
  corrects: names,
  goal: text,
  step: text,
  plan: z
    .array(z.union([scalar.transform((title) => ({ title, to: undefined })), loose({ to: text, title: text })]))
    .optional()
    .catch(undefined),
  body: text.describe('The text of a brief that is not Markdown.'),
});
export type BriefFields = z.infer<typeof briefSchema>;

/** A done record. */
export const recordSchema = z.object({
  id: text.describe('Read only where the layout maps it.'),
  status: scalar.optional().describe('Default: done.'),
  attempt: text,
  finishedAt: text,
  reason: text,
  branch: text.describe('The git branch that holds the work.'),
  artifacts: listOf(z.union([pathOnly, loose({ path: z.string('expected a path'), action: text, status: text })]))
    .optional()
    .describe('Files that the agent says it delivered.'),
});

/** A reply's front matter. Nothing in it can make the reply unreadable. */
export const replySchema = z.object({
  id: text,
  status: text,
  attempt: text,
  finishedAt: text,
  reason: text,
  body: z.unknown().optional(),
});

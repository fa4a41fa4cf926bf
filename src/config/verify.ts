import * as z from 'zod';
import { flag, listOf, settings } from '../util/schema.js';
import { command, text, timeLimit } from './values.js';

const insidePath = text.refine(
  (path) => !/^([/\\~]|[a-z]:)|(^|[/\\])(\.\.|\.git)([/\\]|$)|^\.[/\\]?$/i.test(path),
  'expected a path inside the root, such as node_modules',
);

const check = settings({
  command: command.describe('The program and its arguments. No shell runs it.'),
  setup: command
    .optional()
    .describe('Runs first. With it nothing is shared, since an install would empty a shared folder.'),
  timeout: timeLimit.prefault('10m').describe('How long the set-up, and each run of the command, may take.'),
  share: listOf(insidePath)
    .optional()
    .describe('Ignored paths to link into the copy. Default: the usual dependency folders.'),
  inPlace: flag.default(false).describe("Run in the unit's own worktree, and not in a copy."),
});

export const verify = z.record(
  z.string(),
  check,
  'expected a name for each check, as in `test: {command: [npm, test]}`',
);

export type Check = z.infer<typeof check>;

import type { CommandTemplate } from '../report/commands.js';
import { commandTemplateOf } from '../workspace/command-template.js';
import { realPath } from './context.js';

/** How to run a command on a team from the current folder. The team need not exist yet. */
export const commandTemplateHere = (root = '.', home = root): CommandTemplate =>
  commandTemplateOf({ root: realPath(root), home: realPath(home) }, realPath('.'));

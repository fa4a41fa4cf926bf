import { resolve } from 'node:path';
import type { Place } from '../config/places.js';
import type { CommandTemplate } from '../report/commands.js';
import { invocationFrom } from './invocation.js';
import { shortPath } from './paths.js';

/** How to run a command on a team from `folder`, or with none given, from any folder. */
export function commandTemplateOf({ root, home }: Place, folder?: string): CommandTemplate {
  const { argv, script } = invocationFrom(folder ?? root);
  const named = (path: string): string => (folder === undefined ? path : shortPath(folder, path) || '.');
  return {
    program: folder === undefined ? argv.map((word) => (word === script ? resolve(root, script) : word)) : argv,
    flags: [...(root === folder ? [] : ['--root', named(root)]), ...(home === root ? [] : ['--home', named(home)])],
  };
}

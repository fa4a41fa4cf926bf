import { findMainRoot } from '../../app/find-root.js';
import { open } from '../../app/open.js';
import { serveOnStdio } from '../../mcp/server.js';
import type { CommonOptions } from '../options.js';
import { warn } from '../output.js';

export async function run(options: CommonOptions & { verify?: boolean }): Promise<number> {
  const { root, worktree } = options.root === undefined ? findMainRoot() : { root: options.root };
  await serveOnStdio(open(root, { home: options.home, worktree, warn }), options.verify === true);
  return 0;
}

import { findMainRoot } from '../../app/find-root.js';
import { open } from '../../app/open.js';
import { passes } from '../../report/exit-code.js';
import { gateBlocks } from '../../report/gate.js';
import { formatOf, printAs, type Format } from '../formats.js';
import type { CommonOptions } from '../options.js';
import { warn, withProgress } from '../output.js';

interface Options extends CommonOptions {
  base?: string;
  layout?: string;
  strict?: boolean;
  record?: boolean;
  format?: Format;
}

export async function run(options: Options, ...ids: string[]): Promise<number> {
  const { home, layout, base, strict, record } = options;
  const format = formatOf(options);
  const { root, worktree } = options.root === undefined ? findMainRoot() : { root: options.root };
  const report = await withProgress((progress) =>
    open(root, { home, layout, worktree, progress, warn }).gate({ ids, base, strict, record }),
  );
  printAs(format, report, { blocks: () => gateBlocks(report, { strict, base }), strict, root: worktree ?? root });
  return Number(!passes(report, { strict }));
}

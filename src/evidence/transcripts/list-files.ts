import fs from 'node:fs';
import { join } from 'node:path';
import type { Unreadable } from '../../model/unit.js';
import { stampOf } from '../../util/file-stamp.js';
import { compare } from '../../util/words.js';
import { forEachYielding } from '../../util/yield.js';
import { causeOf, isGone } from '../../util/errors.js';

export interface TranscriptFile {
  path: string;
  size: number;
  time: number;
  /** Differs whenever the file may have changed. */
  version: string;
}

/** The files that were named, and every `.jsonl` file in the folders that were. No link inside a folder is followed. */
export async function listSources(
  paths: readonly string[],
): Promise<{ sources: TranscriptFile[]; problems: Unreadable[] }> {
  const sources = new Map<string, TranscriptFile>();
  const problems: Unreadable[] = [];
  const queue = [...paths];
  let visited = 0;
  await forEachYielding(queue, (given) => {
    const isNamed = visited++ < paths.length;
    try {
      const path = isNamed ? fs.realpathSync(given) : given;
      const stats = fs.lstatSync(path);
      if (stats.isFile())
        sources.set(path, { path, size: stats.size, time: Math.floor(stats.mtimeMs), version: String(stampOf(stats)) });
      else if (stats.isDirectory()) {
        for (const entry of fs.readdirSync(path, { withFileTypes: true })) {
          const isWanted = entry.isDirectory()
            ? !/^(?:node_modules|\.git)$/.test(entry.name)
            : entry.name.endsWith('.jsonl');
          if (isWanted) queue.push(join(path, entry.name));
        }
      } else if (!stats.isSymbolicLink()) problems.push({ path, cause: 'it is not a regular file' });
    } catch (error) {
      if (!isGone(error)) problems.push({ path: given, cause: causeOf(error) });
      else if (isNamed) problems.push({ path: given, cause: 'there is no such file or folder' });
    }
  });
  return { sources: [...sources.values()].sort((a, b) => compare(a.path, b.path)), problems };
}

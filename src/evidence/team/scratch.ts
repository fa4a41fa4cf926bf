import { isOld } from '../../rules/team/stale-scratch.js';
import { Mentions } from '../../text/mentions.js';
import { forEachYielding } from '../../util/yield.js';
import type { FileEntry } from '../../workspace/disk.js';
import type { TeamSource } from './source.js';
import { fileAt, filesUnder, folderAt } from './files.js';

export const scratch: TeamSource<'scratch'> = {
  name: 'scratch',
  capability: 'health',
  async collect({ workspace, now, signal }) {
    const { disk, units, files, chosen } = workspace;
    const folder = folderAt(disk, 'scratch');
    // Unless every brief is in view, nobody can say that none names a file.
    if (folder === undefined || chosen.partial || files.unreadableFolders.length > 0) return { files: [], now };
    const old: FileEntry[] = [];
    await forEachYielding(filesUnder(disk, folder).files, (path) => {
      const file = /^[^/]+\/readme(\.\w+)?$/i.test(path) || files.has(path) ? undefined : fileAt(disk, path);
      if (file && isOld(file, now)) old.push(file);
    });
    // Reading every brief is slow, and needless unless a file is old enough to be reported.
    if (old.length === 0) return { files: [], now };

    const mentions = new Mentions();
    await forEachYielding([...new Set(units.summaries().map(({ brief }) => brief.path))], (path) => {
      signal?.throwIfAborted();
      const file = fileAt(disk, path);
      mentions.read((file && disk.readSmall(file)?.text) ?? '');
    });
    return { files: old.filter(({ path }) => !mentions.has(path)), now };
  },
};

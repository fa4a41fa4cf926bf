import { posix } from 'node:path';
import { DEFAULT_CHANNELS } from '../../../config/schema.js';
import { CODES } from '../../../rules/registry.js';
import { splitFrontMatter } from '../../../text/front-matter.js';
import { forEachYielding } from '../../../util/yield.js';
import type { FileEntry } from '../../../workspace/disk.js';
import type { TeamSource } from '../source.js';
import { fileAt, filesUnder, folderAt } from '../files.js';
import type { Link } from '../../../rules/team-facts.js';
import { leadsNowhere, PageNames } from './targets.js';

const PAGE = /\.(md|markdown|mdx)$/i;
/** A template's links are blanks to fill, and `raw/` keeps other people's pages as they were found. */
const NOT_THE_TEAMS = /(^|\/)(_?templates?|raw)\/|(^|[/._-])template\.\w+$/i;

function titlesOf(text: string): string[] {
  const parsed = splitFrontMatter(text);
  if (!parsed.ok) return [];
  const { title, alias, aliases } = parsed.fields;
  return [title, alias, aliases, /^# +(.+)/m.exec(parsed.body)?.[1]].flat().filter((one) => typeof one === 'string');
}

export const wiki: TeamSource<'wiki'> = {
  name: 'wiki',
  capability: 'cross-agent',
  async collect({ workspace, signal }) {
    const { disk, config, units } = workspace;
    const folder = folderAt(disk, 'wiki');
    if (folder === undefined) return [];
    const { linksIn } = await import('./links.js');
    const { files, unreadableFolders } = filesUnder(disk, folder);
    const names = new PageNames();
    // The auditor's lessons may be linked to, wherever its home is and whether or not it has written them yet.
    for (const lessons of [DEFAULT_CHANNELS.wiki, config.channels.wiki])
      for (const code of CODES) names.addFile(posix.join(lessons, code));

    const pages: { file: FileEntry; links: Link[] }[] = [];
    await forEachYielding(files, (path) => {
      signal?.throwIfAborted();
      names.addFile(path);
      const file = PAGE.test(path) ? fileAt(disk, path) : undefined;
      const text = file && disk.readSmall(file)?.text;
      if (!file || text === undefined) return;
      for (const title of titlesOf(text)) names.addTitle(title);
      const links = NOT_THE_TEAMS.test(path) ? [] : linksIn(text);
      const suspects = links.filter(({ kind, target }) =>
        kind === 'name' ? unreadableFolders.length === 0 : leadsNowhere(disk, path, target, [folder]),
      );
      if (suspects.length > 0) pages.push({ file, links: suspects });
    });

    const isUnknown = ({ kind, target }: Link): boolean => kind === 'name' && !names.has(target);
    if (pages.some(({ links }) => links.some(isUnknown))) {
      // The whole root may be one vault. It is listed only when the wiki alone cannot answer.
      await forEachYielding(filesUnder(disk, '').files, (path) => names.addFile(path));
      for (const { id } of units.summaries()) names.addTitle(id);
    }
    return pages.flatMap(({ file, links }) => {
      const broken = links.filter((link) => link.kind === 'path' || isUnknown(link));
      return broken.length > 0 ? [{ path: file.path, mtime: file.mtime, brokenLinks: broken }] : [];
    });
  },
};

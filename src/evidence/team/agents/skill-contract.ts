import { posix } from 'node:path';
import type { SkillFile } from '../../../rules/team-facts.js';
import { splitFrontMatter } from '../../../text/front-matter.js';
import { forEachYielding } from '../../../util/yield.js';
import type { TeamSource } from '../source.js';
import { fileAt } from '../files.js';
import { leadsNowhere } from '../wiki/targets.js';
import { skillsOf } from './skill-files.js';

export const skillContracts: TeamSource<'skill-contracts'> = {
  name: 'skill-contracts',
  capability: 'cross-agent',
  async collect({ workspace }) {
    const { disk } = workspace;
    const skills = skillsOf(workspace);
    if (skills.length === 0) return [];
    // The Markdown parser takes a while to load.
    const { linksIn } = await import('../wiki/links.js');
    const found: SkillFile[] = [];
    const texts = new Map<string | undefined, string | undefined>();
    await forEachYielding(skills, ({ folder, original }) => {
      const file = fileAt(disk, `${folder}/SKILL.md`);
      const read = file && disk.readSmall(file);
      if (!file || !read) return;
      texts.set(folder, read.text?.trimEnd());
      // An exact copy has the faults of its original, which is the one to fix.
      if (read.text !== undefined && read.text.trimEnd() === texts.get(original)) return;
      const { path, mtime } = file;
      const parsed =
        read.cause === undefined
          ? splitFrontMatter(read.text)
          : { ok: false as const, cause: `it cannot be read: ${read.cause}` };
      found.push({
        path,
        mtime,
        folderName: posix.basename(posix.dirname(path)),
        header: parsed.ok ? { fields: parsed.fields } : { problem: parsed.cause },
        brokenLinks: linksIn(read.text ?? '').filter(
          ({ kind, target }) => kind === 'path' && leadsNowhere(disk, path, target),
        ),
      });
    });
    return found;
  },
};

import { formatDistanceStrict } from 'date-fns/formatDistanceStrict';
import type { SkillCopy } from '../../../rules/team-facts.js';
import { forEachYielding } from '../../../util/yield.js';
import type { TeamSource } from '../source.js';
import { skillsOf, versionsOf, type SkillFileVersion } from './skill-files.js';

interface SkillFolder {
  folder: string;
  files: Map<string, SkillFileVersion>;
}

const latest = (versions: SkillFileVersion[]): number => versions.reduce((at, { mtime }) => Math.max(at, mtime), 0);

/** When the files of these names last changed in a folder. One that only lacks files is as old as the rest of it. */
const changedAt = ({ files }: SkillFolder, names: string[]): number =>
  latest(names.flatMap((name) => files.get(name) ?? [])) || latest([...files.values()]);

function compareCopy(copy: SkillFolder, original: SkillFolder): SkillCopy | undefined {
  const names = [...new Set([...original.files.keys(), ...copy.files.keys()])].filter(
    (name) => original.files.get(name)?.content !== copy.files.get(name)?.content,
  );
  if (names.length === 0 || copy.files.size === 0) return undefined;
  const [copyAt, originalAt] = [changedAt(copy, names), changedAt(original, names)];
  const differences = names.map((name) => ({
    name,
    isInCopy: copy.files.has(name),
    isInOriginal: original.files.has(name),
  }));
  const lag = formatDistanceStrict(copyAt, originalAt);
  return { copy: copy.folder, original: original.folder, differences, copyAt, originalAt, lag };
}

export const skillCopies: TeamSource<'skill-copies'> = {
  name: 'skill-copies',
  capability: 'cross-agent',
  async collect({ workspace }) {
    const found: SkillCopy[] = [];
    const originals = new Map<string, SkillFolder['files'] | undefined>();
    await forEachYielding(skillsOf(workspace), ({ folder, original }) => {
      if (original === undefined) return;
      if (!originals.has(original)) originals.set(original, versionsOf(workspace.disk, original));
      const [files, theirs] = [versionsOf(workspace.disk, folder), originals.get(original)];
      const one = files && theirs && compareCopy({ folder, files }, { folder: original, files: theirs });
      if (one) found.push(one);
    });
    return found;
  },
};

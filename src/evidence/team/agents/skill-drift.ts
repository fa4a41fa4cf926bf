import { formatDistanceStrict } from 'date-fns/formatDistanceStrict';
import type { TeamFinding } from '../../../model/problem.js';
import { finding } from '../../../rules/run.js';
import { formatTime, MINUTE } from '../../../util/time.js';
import { listSome } from '../../../util/words.js';
import { forEachYielding } from '../../../util/yield.js';
import type { Check } from '../check.js';
import { skillsOf, versionsOf, type Version } from './skill-files.js';

interface Side {
  folder: string;
  files: Map<string, Version>;
}

const latest = (versions: Version[]): number => versions.reduce((at, { mtime }) => Math.max(at, mtime), 0);

/** When a side last changed in what sets it apart. One that only lacks files is as old as the rest of it. */
const changedAt = ({ files }: Side, names: string[]): number =>
  latest(names.flatMap((name) => files.get(name) ?? [])) || latest([...files.values()]);

function drift(copy: Side, original: Side): TeamFinding | undefined {
  const names = [...new Set([...original.files.keys(), ...copy.files.keys()])].filter(
    (name) => original.files.get(name)?.content !== copy.files.get(name)?.content,
  );
  if (names.length === 0 || copy.files.size === 0) return undefined;
  const [copyAt, originalAt] = [changedAt(copy, names), changedAt(original, names)];
  const lag = formatDistanceStrict(copyAt, originalAt);
  const since = Math.max(copyAt, originalAt);
  // A clone gives both nearly the same time, which says nothing of their order.
  const [which, recommendation] =
    Math.abs(copyAt - originalAt) < MINUTE
      ? ['Their times do not show which is behind.', 'Compare the two, and keep one version in both places.']
      : copyAt < originalAt
        ? [
            `The copy is behind by ${lag}: the team's changed on ${formatTime(since)}.`,
            `Copy ${original.folder}/ over it again, or replace it with a link.`,
          ]
        : [
            `The team's is behind by ${lag}: the copy changed on ${formatTime(since)}.`,
            `Take the change into ${original.folder}/ for everyone, or undo it in the copy.`,
          ];
  const state = (name: string): string =>
    !copy.files.has(name) ? 'absent' : original.files.has(name) ? 'different' : 'only in the copy';
  return {
    since,
    finding: finding('skill-drift', {
      subject: copy.folder,
      message: `${copy.folder}/ differs from ${original.folder}/ in ${listSome(names)}. ${which}`,
      recommendation,
      evidence: names.slice(0, 10).map((name) => ({
        path: `${copy.folder}/${name}`,
        expected: `as in ${original.folder}/`,
        observed: state(name),
      })),
    }),
  };
}

export const skillCopies: Check = {
  name: 'skill-copies',
  capability: 'cross-agent',
  async run({ workspace }) {
    const found: TeamFinding[] = [];
    const originals = new Map<string, Side['files'] | undefined>();
    await forEachYielding(skillsOf(workspace), ({ folder, original }) => {
      if (original === undefined) return;
      if (!originals.has(original)) originals.set(original, versionsOf(workspace.disk, original));
      const [files, theirs] = [versionsOf(workspace.disk, folder), originals.get(original)];
      const one = files && theirs && drift({ folder, files }, { folder: original, files: theirs });
      if (one) found.push(one);
    });
    return found;
  },
};

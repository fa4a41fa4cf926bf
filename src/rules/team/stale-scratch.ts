import { groupBy } from '../../util/collections.js';
import { DAY, formatTime } from '../../util/time.js';
import { count, listSome } from '../../util/words.js';
import { defineRule, type TimedFindingText } from '../rule.js';
import type { DatedFile } from '../team-facts.js';

const UNTOUCHED_FOR = 3 * DAY;
/** From this many on, the files of one folder are one finding. */
const GROUP_FROM = 10;

function describe(subject: string, files: DatedFile[]): TimedFindingText {
  const changedAt = files.reduce((at, { mtime }) => Math.max(at, mtime), 0);
  return {
    since: changedAt + UNTOUCHED_FOR,
    subject,
    message:
      files.length === 1
        ? `No brief names ${subject}, and it has not changed since ${formatTime(changedAt)}.`
        : `No brief names ${count(files.length, 'file')} in ${subject}/, none changed since ${formatTime(changedAt)}: ${listSome(files.map(({ path }) => path))}.`,
    recommendation: 'Remove what is no longer needed, and move what is to a lasting place.',
    evidence: files
      .slice(0, GROUP_FROM)
      .map(({ path, mtime }) => ({ path, observed: `last changed ${formatTime(mtime)}` })),
  };
}

export const isOld = ({ mtime }: DatedFile, now: number): boolean => now - mtime >= UNTOUCHED_FOR;

export default defineRule({
  code: 'stale-scratch',
  effect: 'none',
  cause: 'systemic',
  channel: 'work-log',
  summary: 'A scratch file that no brief names has been untouched for three days.',
  proposal: 'Have a script clear the scratch files that no brief names.',
  notes: 'It looks under `scratch/`. Ten or more such files in one folder are one finding.',
  check: {
    scratch({ files, now }) {
      const old = files.filter((file) => isOld(file, now));
      const byFolder = groupBy(old, ({ path }) => path.split('/').slice(0, -1).slice(0, 2).join('/'));
      return [...byFolder].flatMap(([folder, own]) =>
        own.length >= GROUP_FROM ? [describe(folder, own)] : own.map((file) => describe(file.path, [file])),
      );
    },
  },
});

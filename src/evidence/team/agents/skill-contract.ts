import { posix } from 'node:path';
import type { TeamFinding } from '../../../model/problem.js';
import type { Evidence } from '../../../model/report.js';
import { finding } from '../../../rules/run.js';
import { splitFrontMatter } from '../../../text/front-matter.js';
import { formatNumber, truncate } from '../../../util/words.js';
import { forEachYielding } from '../../../util/yield.js';
import type { Disk, FileEntry } from '../../../workspace/disk.js';
import type { Check } from '../check.js';
import { fileAt } from '../files.js';
import type { Link } from '../wiki/links.js';
import { leadsNowhere } from '../wiki/targets.js';
import { skillsOf } from './skill-files.js';

const NAME = /^[\p{Ll}\p{Lo}\p{N}]+(-[\p{Ll}\p{Lo}\p{N}]+)*$/u;
const MOST = { name: 64, description: 1024 };
const MOST_TOLD = 4;

type Fault = Pick<Evidence, 'line'> & { observed: string };

function nameFault(name: unknown, folder: string): string | undefined {
  if (typeof name !== 'string' || name.trim() === '') return 'it has no name';
  const quoted = `its name "${truncate(name, 80)}"`;
  if (name.length > MOST.name) return `${quoted} is over ${MOST.name} characters`;
  if (!NAME.test(name.normalize('NFC')))
    return `${quoted} is not lower-case letters and digits joined by single hyphens`;
  return name.normalize('NFC') === folder.normalize('NFC') ? undefined : `${quoted} is not its folder's, "${folder}"`;
}

function descriptionFault(description: unknown): string | undefined {
  if (typeof description !== 'string' || description.trim() === '') return 'it has no description';
  const { length } = Array.from(description.trim());
  return length > MOST.description
    ? `its description has ${formatNumber(length)} characters, and ${formatNumber(MOST.description)} are allowed`
    : undefined;
}

function faultsOf(disk: Disk, path: string, text: string, links: Link[]): Fault[] {
  const parsed = splitFrontMatter(text);
  const inFields = parsed.ok
    ? [nameFault(parsed.fields.name, posix.basename(posix.dirname(path))), descriptionFault(parsed.fields.description)]
    : [parsed.cause];
  return [
    ...inFields.flatMap((observed) => (observed === undefined ? [] : [{ observed }])),
    ...links
      .filter(({ kind, target }) => kind === 'path' && leadsNowhere(disk, path, target))
      .map(({ target, line }) => ({ line, observed: `it links to ${truncate(target, 120)}, which is not there` })),
  ];
}

function breach({ path, mtime }: FileEntry, faults: Fault[]): TeamFinding {
  const told = faults.slice(0, MOST_TOLD).map(({ observed }) => observed);
  if (faults.length > MOST_TOLD) told.push(`and ${formatNumber(faults.length - MOST_TOLD)} more`);
  const details = {
    subject: path,
    message: `${path}: ${told.join('; ')}.`,
    recommendation:
      "A skill needs its folder's name and a description in its front matter, and every file that it links to.",
    evidence: faults.slice(0, 10).map((fault) => ({ path, ...fault })),
  };
  return { finding: finding('skill-contract', details), since: mtime };
}

export const skillContracts: Check = {
  name: 'skill-contracts',
  capability: 'cross-agent',
  async run({ workspace }) {
    const { disk } = workspace;
    const skills = skillsOf(workspace);
    if (skills.length === 0) return [];
    // The Markdown parser takes a while to load.
    const { linksIn } = await import('../wiki/links.js');
    const found: TeamFinding[] = [];
    const texts = new Map<string | undefined, string | undefined>();
    await forEachYielding(skills, ({ folder, original }) => {
      const file = fileAt(disk, `${folder}/SKILL.md`);
      const read = file && disk.readSmall(file);
      if (!file || !read) return;
      texts.set(folder, read.text?.trimEnd());
      // A faithful copy has the faults of its original, which is the one to mend.
      if (read.text !== undefined && read.text.trimEnd() === texts.get(original)) return;
      const faults =
        read.cause === undefined
          ? faultsOf(disk, file.path, read.text, linksIn(read.text))
          : [{ observed: `it cannot be read: ${read.cause}` }];
      if (faults.length > 0) found.push(breach(file, faults));
    });
    return found;
  },
};

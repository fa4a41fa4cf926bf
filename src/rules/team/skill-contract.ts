import type { Evidence } from '../../model/report.js';
import { formatNumber, truncate } from '../../util/words.js';
import type { SkillFile } from '../team-facts.js';
import { defineRule } from '../rule.js';

const NAME = /^[\p{Ll}\p{Lo}\p{N}]+(-[\p{Ll}\p{Lo}\p{N}]+)*$/u;
const MOST = { name: 64, description: 1024 };
const MOST_LISTED = 4;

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

function faultsOf({ folderName, header, brokenLinks }: SkillFile): Fault[] {
  const inHeader =
    'fields' in header
      ? [nameFault(header.fields.name, folderName), descriptionFault(header.fields.description)]
      : [header.problem];
  return [
    ...inHeader.flatMap((observed) => (observed === undefined ? [] : [{ observed }])),
    ...brokenLinks.map(({ target, line }) => ({
      line,
      observed: `it links to ${truncate(target, 120)}, which is not there`,
    })),
  ];
}

export default defineRule({
  code: 'skill-contract',
  effect: 'none',
  cause: 'spec',
  channel: 'wiki',
  summary: 'A SKILL.md breaks the Agent Skills standard, or links to a missing file.',
  proposal: 'Run the audit on a skill before it is shared.',
  notes:
    "Its `name` must be its folder's: up to 64 lower-case letters and digits, joined by single hyphens. Its `description` may have 1,024 characters. An exact copy is not reported again.",
  check: {
    'skill-contracts': (skills) =>
      skills.flatMap((skill) => {
        const { path, mtime } = skill;
        const faults = faultsOf(skill);
        if (faults.length === 0) return [];
        const listed = faults.slice(0, MOST_LISTED).map(({ observed }) => observed);
        if (faults.length > MOST_LISTED) listed.push(`and ${formatNumber(faults.length - MOST_LISTED)} more`);
        return {
          since: mtime,
          subject: path,
          message: `${path}: ${listed.join('; ')}.`,
          recommendation:
            "A skill needs its folder's name and a description in its front matter, and every file that it links to.",
          evidence: faults.slice(0, 10).map((fault) => ({ path, ...fault })),
        };
      }),
  },
});

import { stringify } from 'yaml';
import { valueAt } from '../layouts/content.js';
import { draftLayout, type Sample } from '../layouts/draft.js';
import { isNoWork, type Layout } from '../layouts/layout.js';
import { parseYaml } from '../text/fields.js';
import { splitFrontMatter } from '../text/front-matter.js';
import type { Disk } from './disk.js';
import { listUnder } from './listing.js';
import type { Workspace } from './workspace.js';

const MOST_FILES_READ = 500;
const LARGEST_FILE_READ = 64 * 1024;

const SKELETON = { name: 'our-team', briefs: ['tasks/<id>.md'], replies: ['reports/<id>.md'], claim: 'reply' };

function sample(disk: Disk, path: string, read: boolean): Sample {
  const entry = read ? disk.look(path) : undefined;
  const text = (entry?.kind === 'file' && entry.size <= LARGEST_FILE_READ && disk.readSmall(entry)?.text) || '';
  const matter = splitFrontMatter(text);
  const hasFrontMatter = matter.ok && matter.bodyLine > 1;
  const parsed = hasFrontMatter || /\.md$/i.test(path) ? matter : parseYaml(text);
  return { path, hasFrontMatter, hasStatus: parsed.ok && valueAt(parsed.fields, 'status') !== undefined };
}

/** A configuration to start from, made from the files that are there where they suggest one. */
export function draftConfig(disk: Disk): { yaml: string; guessed: boolean } {
  const paths = listUnder(disk, '', '**/*.{md,yaml,yml,json,txt}', { hidden: true, deep: 5 }).files.filter(
    (path) => !isNoWork(path),
  );
  const draft = draftLayout(paths.map((path, index) => sample(disk, path, index < MOST_FILES_READ)));
  return { yaml: stringify({ layouts: [draft ?? SKELETON] }, { lineWidth: 0 }), guessed: draft !== undefined };
}

/** The plainest place for one of its briefs. */
const lookedFor = (layout: Layout): string =>
  layout.rules.find(({ role, archived, status }) => role === 'brief' && !archived && !status)?.patterns[0]?.source ??
  '';

/** What was looked for, and what to do next. */
export function noLayoutAdvice({ place, chosen, disk }: Workspace): string {
  const width = Math.max(...chosen.layouts.map(({ name }) => name.length));
  const { yaml, guessed } = draftConfig(disk);
  return [
    `No layout fits ${place.root}. These were looked for:`,
    ...chosen.layouts.map((layout) => `  ${layout.name.padEnd(width)}  ${lookedFor(layout)}`),
    '',
    guessed
      ? 'Here is a draft, made from the files that are there. Save it as a7sus4.yaml and correct it:'
      : "If this is not the team's root, give that folder. `a7sus4 init` starts a new team. For a protocol of your own, adapt this as a7sus4.yaml:",
    '',
    yaml.trimEnd(),
  ].join('\n');
}

import { stringify } from 'yaml';
import { valueAt } from '../layouts/content.js';
import { draftLayout, type Sample } from '../layouts/draft.js';
import { claimsByStatus, compileLayout, isNoWork, type Layout } from '../layouts/layout.js';
import { layoutSchema } from '../layouts/schema.js';
import type { Unit } from '../model/unit.js';
import { parseYaml } from '../text/fields.js';
import { splitFrontMatter } from '../text/front-matter.js';
import { packagePath } from '../util/package.js';
import { count, listSome } from '../util/words.js';
import type { Disk } from './disk.js';
import { briefFiles, firstUnitIn } from './find-briefs.js';
import { listUnder } from './listing.js';
import { realPath } from './paths.js';
import type { Workspace } from './workspace.js';

const MOST_FILES_READ = 500;
const LARGEST_FILE_READ = 64 * 1024;

const SKELETON = { name: 'our-team', briefs: ['tasks/<id>.md'], replies: ['reports/<id>.md'], claim: 'reply' };

function sample(disk: Disk, path: string, read: boolean): Sample {
  const entry = read ? disk.look(path) : undefined;
  const text = (entry?.kind === 'file' && entry.size <= LARGEST_FILE_READ && disk.readSmall(entry)?.text) || '';
  const matter = splitFrontMatter(text, { lenient: true });
  const hasFrontMatter = matter.ok && matter.bodyLine > 1;
  const parsed = hasFrontMatter || /\.md$/i.test(path) ? matter : parseYaml(text, { lenient: true });
  return { path, hasFrontMatter, hasStatus: parsed.ok && valueAt(parsed.fields, 'status') !== undefined };
}

/** Whether the draft finds a unit here, and has a way to see one finish. */
function findsUnits(disk: Disk, draft: unknown): boolean {
  const { data: spec } = layoutSchema.safeParse(draft);
  if (!spec) return false;
  const layout = compileLayout(spec);
  const canFinish = ({ status, unknownStatus }: Unit): boolean =>
    !claimsByStatus(layout) || (status ?? unknownStatus) !== undefined;
  return firstUnitIn(disk, layout, briefFiles(disk, layout).slice(0, MOST_FILES_READ), canFinish) !== undefined;
}

/** A configuration to start from: one made from the files that are there if it finds units, else an example. */
export function draftConfig(disk: Disk): { yaml: string; guessed: boolean } {
  const paths = listUnder(disk, '', '**/*.{md,yaml,yml,json,txt}', { hidden: true, deep: 5 }).files.filter(
    (path) => !isNoWork(path),
  );
  const draft = draftLayout(paths.map((path, index) => sample(disk, path, index < MOST_FILES_READ)));
  const guessed = findsUnits(disk, draft);
  const yaml = stringify({ layouts: [guessed ? draft : SKELETON] }, { lineWidth: 0 });
  return { yaml: guessed ? yaml : `# An example only. Change it to fit the team's files.\n${yaml}`, guessed };
}

/** The plainest place for one of its briefs. */
export const lookedFor = (layout: Layout): string =>
  layout.rules.find(({ role, archived, status }) => role === 'brief' && !archived && !status)?.patterns[0]?.source ??
  '';

/** A line for each layout whose paths fit some files. None fits, so it has read no unit in them. */
const nearMisses = ({ chosen, disk }: Workspace): string[] =>
  chosen.layouts.flatMap((layout) => {
    const files = briefFiles(disk, layout);
    return files.length === 0
      ? []
      : [
          `The ${layout.name} layout matches ${count(files.length, 'file')}, but reads no unit there: ${listSome(files)}.`,
          '',
        ];
  });

/** What was looked for, and what to do next. */
export function noLayoutAdvice(workspace: Workspace): string {
  const { place, chosen, disk } = workspace;
  if (place.root === realPath(packagePath('')))
    return [
      `No layout fits ${place.root}, which is A7sus4's own folder.`,
      'To see a sample team at work, with its dashboard, run `npm start`.',
      'For a team of your own, add its folder to the command, as in --root /path/to/repo.',
    ].join('\n');
  const width = Math.max(...chosen.layouts.map(({ name }) => name.length));
  const { yaml, guessed } = draftConfig(disk);
  return [
    `No layout fits ${place.root}. These were looked for:`,
    ...chosen.layouts.map((layout) => `  ${layout.name.padEnd(width)}  ${lookedFor(layout)}`),
    '',
    ...nearMisses(workspace),
    guessed
      ? 'Here is a draft, made from the files that are there. Save it as a7sus4.yaml and correct it:'
      : "If this is not the team's root, give that folder. `a7sus4 init` starts a new team, and `a7sus4 demo` runs a sample one. For a protocol of your own, adapt this as a7sus4.yaml:",
    '',
    yaml.trimEnd(),
  ].join('\n');
}

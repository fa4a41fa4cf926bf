// An `import` would also load their promise and stream APIs, which slows every hook.
const fs = process.getBuiltinModule('node:fs');
const path = process.getBuiltinModule('node:path');

/** A path that marks a team's folder. Each segment is a name, or a pattern that some entry must match. */
type Marker = readonly (string | RegExp)[];

const ANY = /^[^.]/;
const SURE: Marker[] = [['a7sus4.yaml'], ['a7sus4.yml'], ['agent-A7sus4'], ['dispatch', 'inbox'], ['handoff', 'inbox']];
/** Markers of the other built-in layouts, listed here because reading the layout files is too slow for a hook. */
const LIKELY: Marker[] = [
  [/^(dispatch|handoff)$/i, /^(inbox|archive|done)$/i],
  [/^board$/i, /\.md$/i],
  [/^board$/i, ANY, /\.md$/i],
  [/^\.?backlog$/i, /^tasks$/i],
  ['backlog.config.yml'],
  [/^specs$/i, ANY, /^tasks\.md$/i],
  [/^\.agents$/i, ANY, /^(dispatch|briefing|original_prompt)\.md$/i],
  [/^\.agents$/i, ANY, ANY, /^(dispatch|briefing|original_prompt)\.md$/i],
  [/^\.planning$/i, /^(phases|quick|milestones)$/i],
  [/^_bmad-output$/i, /^implementation-artifacts$/i],
  ['docs', /^(stories|sprint-artifacts)$/i, /^\d+[-.]\d.*\.md$/i],
  ['.beads', /^(issues|beads)\.jsonl$/i],
  ['openspec', 'changes'],
  ['.kiro', 'specs'],
  ['conductor', /^(tracks|archive)$/i],
  ['.taskmaster', 'tasks'],
  ['scripts', 'ralph', 'prd.json'],
  [/^\.?ralph$/i, /^(prd\.json|fix_plan\.md)$/i],
  [/^(prd|feature_list)\.json$/i],
  ['docs', 'superpowers', 'plans'],
  [/^agent-council$/i],
  [/-briefing\.md$|__(briefing|task)__.*\.md$/i],
  [/^(in|out)box$/i, /__(briefing|task)__.*\.md$/i],
];

function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function hasMarker(folder: string, [step, ...rest]: Marker): boolean {
  if (step === undefined) return fs.existsSync(folder);
  const names = typeof step === 'string' ? [step] : attempt(() => fs.readdirSync(folder).filter((n) => step.test(n)));
  return names?.some((name) => hasMarker(path.join(folder, name), rest)) ?? false;
}

function upFrom(folder: string): string[] {
  return path.dirname(folder) === folder ? [folder] : [folder, ...upFrom(path.dirname(folder))];
}

/** If the folder is the top of a linked git worktree, the top of the checkout that it was made from. */
function mainCheckout(folder: string): string | undefined {
  const read = (file: string): string | undefined =>
    attempt(() => (fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file, 'utf8') : undefined));
  const link = /^gitdir: *(.+)/.exec(read(path.join(folder, '.git')) ?? '')?.[1];
  const common = link === undefined ? undefined : read(path.resolve(folder, link.trim(), 'commondir'));
  const git = link === undefined || common === undefined ? '' : path.resolve(folder, link.trim(), common.trim());
  return path.basename(git) === '.git' ? path.dirname(git) : undefined;
}

const checkoutTop = (folder: string): string | undefined =>
  upFrom(path.resolve(folder)).find((above) => fs.existsSync(path.join(above, '.git')));

const firstWith = (places: string[], markers: Marker[]): string | undefined =>
  places.find((folder) => markers.some((marker) => hasMarker(folder, marker)));

export const isTeamFolder = (folder: string): boolean => firstWith([folder], [...SURE, ...LIKELY]) !== undefined;

/** The nearest team's folder above this one, as far as the top of its checkout. */
export function teamAbove(folder: string): string | undefined {
  const folders = upFrom(folder);
  return folders.slice(1, folders.indexOf(checkoutTop(folder) ?? folder) + 1).find(isTeamFolder);
}

/** If the folder is in a linked git worktree, the same folder in the main checkout. */
export function inMainCheckout(folder: string): string | undefined {
  const top = linkedWorktree(folder);
  const main = top && mainCheckout(top);
  return main && path.join(fs.realpathSync(main), path.relative(top, folder));
}

/** A folder of the main checkout as the linked worktree around `folder` has it, if it has. */
export function counterpartIn(folder: string, inMain: string): string | undefined {
  const top = linkedWorktree(folder);
  const main = top && inMainCheckout(top);
  const inside = main === undefined ? '..' : path.relative(main, fs.realpathSync(inMain));
  const found = top !== undefined && !inside.startsWith('..') ? path.join(top, inside) : undefined;
  return found !== undefined && fs.existsSync(found) ? found : undefined;
}

/** The top of the linked git worktree that a folder is in, if it is in one. */
export function linkedWorktree(folder: string): string | undefined {
  const top = checkoutTop(folder);
  return top !== undefined && mainCheckout(top) !== undefined ? fs.realpathSync(top) : undefined;
}

/** Folders to try, nearest first. The main checkout comes before a git worktree that has no store of its own. */
function candidates(start: string): string[] {
  const folders = upFrom(path.resolve(start));
  for (const [depth, top] of folders.entries()) {
    const main = mainCheckout(top);
    if (main === undefined) continue;
    const inside = folders.slice(0, depth + 1);
    const recorded = inside.filter((folder) => hasMarker(folder, ['agent-A7sus4', 'state', 'a7sus4.db']));
    const mirrored = inside.map((folder) => path.join(main, path.relative(top, folder)));
    return [...recorded, ...mirrored, ...folders, ...upFrom(main)];
  }
  return folders;
}

interface HomeHints {
  root?: string;
  home?: string;
  /** Where the agent may be working, the best guess first. */
  folders: string[];
  /** The hook was told a unit or an agent, so there is a team somewhere. */
  isAddressed: boolean;
}

/** The home of the team that a hook fired in, or nothing if it fired in no team's folder. */
export function findHome({ root, home, folders, isAddressed }: HomeHints): string | undefined {
  if (root !== undefined && !fs.existsSync(root)) return undefined;
  if (home !== undefined) return path.resolve(home);
  if (root !== undefined)
    return firstWith([path.resolve(root)], [...SURE, ...LIKELY]) ?? firstWith(candidates(root), SURE);
  for (const start of folders) {
    const places = candidates(start);
    const found = firstWith(places, SURE) ?? (isAddressed ? firstWith(places, LIKELY) : undefined);
    if (found !== undefined) return found;
  }
  return undefined;
}

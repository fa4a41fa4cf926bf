// An `import` of these would load their promise and stream halves too.
const fs = process.getBuiltinModule('node:fs');
const path = process.getBuiltinModule('node:path');

/** A path in steps: a name, or a test that some name in the folder passes. */
type Marker = readonly (string | RegExp)[];

const ANY = /^[^.]/;
const SURE: Marker[] = [['a7sus4.yaml'], ['a7sus4.yml'], ['agent-A7sus4'], ['dispatch', 'inbox'], ['handoff', 'inbox']];
/** What the other built-in layouts look like. Reading their files would take longer than all the rest of a hook. */
const LIKELY: Marker[] = [
  [/^(dispatch|handoff)$/i, /^(inbox|archive|done)$/i],
  [/^board$/i, /\.md$/i],
  [/^board$/i, ANY, /\.md$/i],
  [/^\.?backlog$/i, /^tasks$/i],
  ['backlog.config.yml'],
  [/^specs$/i, ANY, /^tasks\.md$/i],
  [/^\.agents$/i, ANY, /^(dispatch|briefing|original_prompt)\.md$/i],
  [/^\.agents$/i, ANY, ANY, /^(dispatch|briefing|original_prompt)\.md$/i],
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

/** Nearest first. A worktree holds a copy of the team's files, so it comes last unless it has a record of its own. */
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

export interface HomeHints {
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
  const first = (places: string[], markers: Marker[]): string | undefined =>
    places.find((folder) => markers.some((marker) => hasMarker(folder, marker)));
  if (root !== undefined) return first([path.resolve(root)], [...SURE, ...LIKELY]) ?? first(candidates(root), SURE);
  for (const start of folders) {
    const places = candidates(start);
    const found = first(places, SURE) ?? (isAddressed ? first(places, LIKELY) : undefined);
    if (found !== undefined) return found;
  }
  return undefined;
}

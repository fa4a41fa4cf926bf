import { posix } from 'node:path';
import { groupBy } from '../util/collections.js';
import { compare, fold } from '../util/words.js';

/** A file that might belong to a protocol. */
export interface Sample {
  path: string;
  /** It opens with front matter, or is YAML or JSON, that has a `status`. */
  hasStatus: boolean;
  hasFrontMatter: boolean;
}

type Part = 'briefs' | 'archive' | 'replies';

const FOLDER_NAMES: Record<Part, RegExp> = {
  briefs: /^(inbox(es)?|in|tasks?|todo|briefs?|briefings?|requests?|jobs?|assignments?|tickets?|orders?|pending)$/,
  archive: /^(done|archived?|processed|completed?|closed|finished)$/,
  replies: /^(outbox(es)?|out|repl(y|ies)|reports?|results?|responses?|answers?)$/,
};

const largest = <Item>(groups: Iterable<Item[]>): Item[] => [...groups].sort((a, b) => b.length - a.length)[0] ?? [];

/** The innermost folder of a path whose name suggests a part in a protocol. */
function partOf(path: string): { part: Part; folder: string } | undefined {
  const folders = path.split('/').slice(0, -1);
  for (let depth = folders.length; depth > 0; depth--) {
    const name = fold(folders[depth - 1] ?? '');
    const part = (Object.keys(FOLDER_NAMES) as Part[]).find((one) => FOLDER_NAMES[one].test(name));
    if (part) return { part, folder: folders.slice(0, depth).join('/') };
  }
  return undefined;
}

/** One rule for the commonest kind of file in a folder. A word that ends every name is taken for a suffix. */
function ruleFor(folder: string, samples: Sample[]): Record<string, unknown> {
  const files = largest(groupBy(samples, ({ path }) => posix.extname(path)).values());
  const names = files.map(({ path }) => posix.parse(path));
  const extension = names[0]?.ext ?? '.md';
  const suffix =
    /[-_.](reply|report|result|response|answer|task|brief|request)$/i.exec(names[0]?.name ?? '')?.[0] ?? '';
  const nested = names.some(({ dir }) => dir !== folder) ? '**/' : '';
  return {
    path: posix.join(
      folder,
      `${nested}<id>${names.every(({ name }) => name.endsWith(suffix)) ? suffix : ''}${extension}`,
    ),
    ...(extension !== '.md' && files.every(({ hasFrontMatter }) => hasFrontMatter) && { format: 'markdown' }),
  };
}

/** A first layout for a team's files, guessed from the names of its folders and from which files have a status. */
export function draftLayout(samples: readonly Sample[]): Record<string, unknown> | undefined {
  const placed = samples
    .toSorted((a, b) => compare(a.path, b.path))
    .map((sample) => ({ ...sample, ...partOf(sample.path) }));
  const best = (part: Part): typeof placed =>
    largest(
      groupBy(
        placed.filter((sample) => sample.part === part),
        ({ folder }) => folder,
      ).values(),
    );
  const withStatus = largest(
    groupBy(
      placed.filter(({ hasStatus }) => hasStatus),
      ({ path }) => posix.dirname(path),
    ).values(),
  );
  const [named, archive, replies] = [best('briefs'), best('archive'), best('replies')];
  const briefs = named.length > 0 || archive.length > 0 ? named : withStatus;
  if (briefs.length === 0 && archive.length === 0) return undefined;

  const rule = (files: typeof placed, more = {}): unknown[] => {
    const [first] = files;
    if (!first) return [];
    const made = { ...ruleFor(first.folder ?? posix.dirname(first.path).replace(/^\.$/, ''), files), ...more };
    return [Object.keys(made).length === 1 ? (made as { path: string }).path : made];
  };
  const answers = replies.some((reply) => briefs.includes(reply)) ? [] : replies;
  const hasStatuses = briefs.some(({ hasStatus }) => hasStatus);
  return {
    name: 'our-team',
    briefs: [...rule(archive, { archived: true }), ...rule(briefs)],
    ...(answers.length > 0 && { replies: rule(answers) }),
    claim: archive.length > 0 ? 'move' : hasStatuses || answers.length === 0 ? 'status' : 'reply',
  };
}

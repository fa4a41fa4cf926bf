import { decode } from '../../util/file-contents.js';
import { pathsIn } from './commit-index.js';
import type { WorkSearch } from './tie.js';

/**
 * Where agents share a checkout, `git add` takes one's edit into another's commit. This gives the named file to which
 * such a commit added a name that the claim says it added.
 */
export async function sweptFile({ state, view, texts, named, period }: WorkSearch): Promise<string | undefined> {
  const names = texts.claims.flatMap((claim) =>
    claim.names.flatMap(({ text }) => /([\w$]+)(?:\(.*)?$/.exec(text)?.[1] ?? []),
  );
  const textOf = async (blob?: string): Promise<string> => {
    const bytes = blob === undefined ? undefined : await view.repository.readObject(blob);
    return (bytes && decode(bytes)) ?? '';
  };
  for (const path of names.length > 0 ? named : []) {
    for (const commit of pathsIn(state).commitsByPath.get(path)) {
      if (!period.holds(commit) || view.branches(state).holding(commit).length > 0) continue;
      const change = commit.changes.find((one) => one.path === path);
      const [before, after] = await Promise.all([textOf(change?.before), textOf(change?.after)]);
      if (names.some((name) => after.includes(name) && !before.includes(name))) return path;
    }
  }
  return undefined;
}

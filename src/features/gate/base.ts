// The gate on a branch, against the commit that it is to be merged into.
import * as z from 'zod';
import { parseSettings } from '../../config/load.js';
import { CONFIG_NAMES } from '../../config/places.js';
import { configSchema, type Config } from '../../config/schema.js';
import type { Engine } from '../../engine/engine.js';
import { readGit, runGit } from '../../evidence/git/run.js';
import { Refusal } from '../../util/errors.js';
import { decode } from '../../util/file-contents.js';
import { respelling } from '../../util/schema.js';
import { SECOND } from '../../util/time.js';
import { claimedUnits } from './claims.js';

const FETCH = 'In CI, fetch the whole history, as with fetch-depth: 0.';

/** The commit that `ref` names. */
export async function baseCommit(root: string, ref: string): Promise<string> {
  const found = await runGit(root, ['rev-parse', '--quiet', '--verify', '--end-of-options', `${ref}^{commit}`]);
  if (!found) throw new Refusal(`--base: git knows no commit "${ref}" in ${root}. Check the name. ${FETCH}`);
  const commit = found.toString().trim();
  if (!(await runGit(root, ['merge-base', commit, 'HEAD'])))
    throw new Refusal(`--base: ${ref} and HEAD have no commit in common here. ${FETCH}`);
  return commit;
}

/** What a branch must not be able to change about its own audit. */
const FROM_BASE = ['verify', 'verifyAtOnce', 'rules', 'gate'] as const;

const baseSchema = z
  .preprocess(respelling(FROM_BASE), z.looseObject({}))
  .transform((all): unknown => Object.fromEntries(FROM_BASE.flatMap((key) => (key in all ? [[key, all[key]]] : []))))
  .pipe(configSchema);

/** The checks, rules and gate of the configuration at a commit. With none there, they are the defaults. */
export async function settingsAt(root: string, commit: string): Promise<Pick<Config, (typeof FROM_BASE)[number]>> {
  let config = configSchema.parse({});
  for (const name of CONFIG_NAMES.toReversed()) {
    const bytes = await runGit(root, ['cat-file', 'blob', `${commit}:./${name}`]);
    if (bytes) config = parseSettings(`${name} at ${commit.slice(0, 7)}`, decode(bytes) ?? '', baseSchema);
  }
  const { verify, verifyAtOnce, rules, gate } = config;
  return { verify, verifyAtOnce, rules, gate };
}

/** The keys of the units that are claimed here, and were not at the commit. Claims that git does not see go by their time. */
export async function claimedSince(engine: Engine, commit: string): Promise<string[]> {
  const { root } = engine.workspace.place;
  const newCommits = new Set((await readGit(root, ['rev-list', 'HEAD', `^${commit}`, '--'])).split('\n'));
  const forkedAt = (await readGit(root, ['merge-base', commit, 'HEAD'])).trim();
  const since = (engine.git.repository.state?.commits.get(forkedAt)?.committedAt ?? 0) + SECOND;
  return (await claimedUnits(engine, engine.workspace.units.all()))
    .filter(({ at, claimedIn }) =>
      claimedIn === 'unseen' ? at >= since : claimedIn === 'checkout' || newCommits.has(claimedIn.hash),
    )
    .map(({ unit }) => unit.key);
}

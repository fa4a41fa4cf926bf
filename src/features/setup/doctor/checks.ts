import type { Place } from '../../../config/places.js';
import type { Config } from '../../../config/schema.js';
import { runCheck } from '../../../evidence/checks/run.js';
import { treeId, type Tree } from '../../../evidence/checks/tree.js';
import { Repository } from '../../../evidence/git/repository.js';
import { exitText } from '../../../rules/checks.js';
import { truncate } from '../../../util/words.js';
import { fault, ok, warning, type Diagnosis } from './diagnosis.js';

const LAST_LINES = 3;

/** Runs each of the team's checks on a copy of HEAD, as it would run where a unit's work began. */
export async function tryChecks({ root }: Place, { verify }: Config): Promise<Diagnosis[]> {
  if (Object.keys(verify).length === 0) return [];
  const repository = new Repository(root);
  await repository.refresh(true);
  const { checkout, location } = repository.state ?? {};
  if (checkout?.head === undefined || !location)
    return [warning('Checks run on work in git, and there is no commit here.', 'Commit the project first.')];

  const tree = { commit: checkout.head };
  const idOf = (one: Tree): Promise<string> => treeId(repository.readObject, one);
  const diagnoses: Diagnosis[] = [];
  for (const [name, check] of Object.entries(verify)) {
    const job = { check, tree, treeId: await idOf(tree), idOf, prefix: location.prefix };
    const began = performance.now();
    const ended = await runCheck({ ...job, checkouts: [checkout.path] }, 'doctor', new AbortController().signal);
    const run = ended?.run;
    if (!run) continue;
    const label = `${name} (${check.command.join(' ')})`;
    if (run.result === 'passed') {
      diagnoses.push(ok(`${label} passes on a copy of HEAD, in ${Math.ceil((performance.now() - began) / 1000)} s.`));
      continue;
    }
    const end = run.output && ` It ends: ${truncate(run.output.split('\n').slice(-LAST_LINES).join(' '))}`;
    diagnoses.push(
      run.result === 'not-run'
        ? fault(`${label} cannot be run: ${run.cause}.${end}`, `Correct verify.${name}, or install what it needs.`)
        : warning(
            `${label} fails on a copy of HEAD (${exitText(run.exit)}), so no unit can be blamed for it.${end}`,
            `If it passes in your checkout, name the ignored files that it needs under verify.${name}.share.`,
          ),
    );
  }
  return diagnoses;
}

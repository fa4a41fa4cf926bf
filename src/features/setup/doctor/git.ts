import { isInRepository, Repository } from '../../../evidence/git/repository.js';
import { fault, ok, warning, type Diagnosis } from './diagnosis.js';

const WITHOUT_HISTORY = 'so no work is checked, and in a fresh clone no stall or stale file shows';

export async function checkGit(root: string): Promise<Diagnosis> {
  if (!isInRepository(root)) return ok('The root is in no git repository, so only its files are audited.');
  const repository = new Repository(root);
  await repository.refresh(true);
  const { state, failure } = repository;
  if (failure !== undefined)
    return fault(
      `Git cannot read the repository (${failure}), ${WITHOUT_HISTORY}.`,
      'Run `git status` in the root as the same user, and do as it says. A checkout that another user owns must be listed in `safe.directory`.',
    );
  if (!state) return warning(`Git is not on the PATH, ${WITHOUT_HISTORY}.`, 'Install git.');
  return state.location.isShallow
    ? warning(
        'The clone is shallow, so older work cannot be checked and older files cannot be dated.',
        'Run `git fetch --unshallow`.',
      )
    : ok('The history can be read.');
}

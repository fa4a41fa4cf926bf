import type { ChangedText, DiffFaults } from '../../model/code-changes.js';
import { findAddedStubs } from './added-stubs.js';
import { changedCode } from './changed-code.js';
import { findDeletedTests } from './deleted-tests.js';
import { findSkippedTests } from './skipped-tests.js';
import { holdsTests } from './test-cases.js';

/**
 * Finds weakened tests and added stubs. It needs all the code files of one piece of work, to tell what only moved.
 * `paths` lists the project's files after the work, and is used only where a whole test file was deleted. Without it,
 * such a file is reported only if the work also changed the module that it tested.
 */
export async function readDiff(changes: ChangedText[], paths: readonly string[] = []): Promise<DiffFaults> {
  const files = changedCode(changes);
  return {
    weakenedTests: [...(await findDeletedTests(files, paths)), ...(await findSkippedTests(files.filter(holdsTests)))],
    stubs: await findAddedStubs(files),
  };
}

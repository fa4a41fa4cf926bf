import type { WeakenedTest } from '../../model/code-changes.js';
import type { ChangedCode } from './changed-code.js';
import type { CodeBlock } from './outline.js';
import { type ChangedTests, type TestCase, compareTests } from './test-cases.js';

const running = (tests: TestCase[]): TestCase[] => tests.filter(({ isSkipped }) => !isSkipped);
const named = (tests: TestCase[], { block }: TestCase): TestCase[] =>
  tests.filter((test) => test.block.name === block.name);

/** The tests that ran before, here or in the file that they moved from, and are skipped now. */
function skipped({ file, before, after, added }: ChangedTests, removed: TestCase[]): WeakenedTest[] {
  const tests = after.filter((test) => {
    if (!test.isSkipped) return false;
    if (added.includes(test)) {
      const origins = named(removed, test);
      return origins.length > named(running(added), test).length && origins.every(({ isSkipped }) => !isSkipped);
    }
    const wasSkipped = before.some((old) => old.isSkipped && old.fullName === test.fullName);
    return !wasSkipped && named(running(before), test).length > named(running(after), test).length;
  });
  return tests
    .filter(({ block }) => !tests.some((outer) => block.parents.includes(outer.block)))
    .map(({ block: { line, name } }) => ({ path: file.path, line, how: 'skipped', name }));
}

/** The new marks, such as `test.only`, that leave existing tests of the file out of the run. */
async function narrowed({ file, after, added }: ChangedTests): Promise<WeakenedTest[]> {
  const markOf = ({ head }: CodeBlock): string | undefined => file.language.patterns.focused?.exec(head)?.[0];
  if ((await file.before.outline())?.blocks.some(markOf)) return [];
  const isLeftOut = (test: TestCase): boolean =>
    !added.includes(test) && ![test.block, ...test.block.parents].some(markOf);
  if (!running(after).some(isLeftOut)) return [];
  return ((await file.after.outline())?.blocks ?? []).flatMap((block) => {
    const name = markOf(block);
    return name ? { path: file.path, line: block.line, how: 'narrowed', name } : [];
  });
}

/** The existing tests that changes to test files skip, and the marks that narrow their run. */
export async function findSkippedTests(files: ChangedCode[]): Promise<WeakenedTest[]> {
  const found: WeakenedTest[] = [];
  for (const file of files) {
    if (!file.after.hasMatchNotIn(file.before, file.language.patterns.skipHint)) continue;
    const tests = await compareTests(file);
    if (!tests) continue;
    const removed: TestCase[] = [];
    for (const other of files) {
      const mayHaveMoved = tests.added.some(
        ({ isSkipped, block }) => isSkipped && other.before.text.includes(block.name),
      );
      if (mayHaveMoved) removed.push(...((await compareTests(other))?.removed ?? []));
    }
    found.push(...skipped(tests, removed), ...(await narrowed(tests)));
  }
  return found;
}

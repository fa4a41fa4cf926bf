import type { WeakenedTest } from '../../model/code-changes.js';
import type { ChangedCode, CodeVersion } from './changed-code.js';
import { leavesModuleUntested } from './modules.js';
import { RemovedCode } from './removed-code.js';
import { type WrittenTest, withoutReplaced, writtenTests } from './replaced-tests.js';
import { type ChangedTests, type TestCase, compareTests, holdsTests, outermost } from './test-cases.js';
import { codeWords, withoutCommentLines } from './words.js';

const BLOCK_COMMENT = /^[ \t]*(?:\/\*|"""|'''|=begin)[^]*?(?:\*\/|"""|'''|^=end|$(?![^]))/gm;
const COMMENT_MARK = /^(?:\/\/|#)\s*/;
const ASSERTION =
  /assert|expect|should|must|verify|check|raises|throws|refute|panic|unwrap|\b(?:t|require|is)\.\w|\(t[,)]|\b(?:ok|\w*equal)\(/i;
const SCRIPT = /^(?:scripts?|examples?|scratch|te?mp)\//;
/** Code that brings in tests which are written elsewhere. */
const SHARED_TESTS =
  /\bextends \w*(?:Abstract|Base|Test)|^class \w+\(.*(?:Mixin|Base|Tests)\b|^(?:it_behaves_like|include_examples)\b/;

const countTests = ({ text, language }: CodeVersion): number =>
  text.replace(BLOCK_COMMENT, '').match(language.patterns.testHint)?.length ?? 0;

/** A quick test on raw text: the file has fewer tests, or lines of it were commented out. */
function mayLoseTests({ path, before, after, addedLines, removedLines }: ChangedCode): boolean {
  if (!before.text || SCRIPT.test(path) || addedLines.some((line) => SHARED_TESTS.test(line))) return false;
  if (countTests(before) > countTests(after)) return true;
  const removed = new Set(removedLines.filter(Boolean));
  return addedLines.some((line) => COMMENT_MARK.test(line) && removed.has(line.replace(COMMENT_MARK, '')));
}

/** The tests that ran and checked something, and that are gone from their file. */
async function goneTests({ file, removed }: ChangedTests): Promise<TestCase[]> {
  const now = await file.after.outline();
  const testNames = new Set(
    now?.blocks.filter(({ head }) => file.language.patterns.test.test(head)).map(({ name }) => name),
  );
  return outermost(removed).filter(({ isSkipped, block: { name, parents, statements } }) => {
    // A name that is still a string of the file is passed to a helper, or is a row of a table.
    const isStillNamed = now?.strings.has(name) && !testNames.has(name);
    // The tests of an abstract class run only through subclasses, which would break if there were any.
    const isUnused = !file.after.text && parents.some(({ head }) => /\babstract\b/.test(head));
    return !isSkipped && !isStillNamed && !isUnused && statements.some(({ syntax }) => ASSERTION.test(syntax));
  });
}

/** The tests that did not go with the code that they tested. */
async function withoutObsolete(file: ChangedCode, tests: TestCase[], removedCode: RemovedCode): Promise<TestCase[]> {
  const helpers = ((await file.before.outline())?.blocks ?? []).filter(
    ({ kind, head, code }) =>
      kind === 'function' && !file.language.patterns.test.test(head) && removedCode.isUsedBy(code),
  );
  const left = tests.filter(({ block, fullName }) => {
    const words = new Set(codeWords(block.code));
    return (
      !removedCode.isNamedBy(fullName) &&
      !removedCode.isUsedBy(`${fullName}\n${block.code}`) &&
      !helpers.some(({ name }) => words.has(name))
    );
  });
  // Where several tests name what was removed, the rest are likely to test it without naming it.
  const obsolete = tests.length - left.length;
  return obsolete > 1 || (obsolete > 0 && !file.after.text) ? [] : left;
}

/** The tests that the changes delete with nothing in their place, while the code that they tested stays. */
export async function findDeletedTests(files: ChangedCode[], paths: readonly string[]): Promise<WeakenedTest[]> {
  const testFiles = files.filter(holdsTests);
  const suspects = new Map<ChangedTests, TestCase[]>();
  let removedCode: RemovedCode | undefined;
  for (const file of testFiles.filter(mayLoseTests)) {
    if (!file.after.text && !leavesModuleUntested(file, files, paths)) continue;
    removedCode ??= new RemovedCode(files);
    const changed = removedCode.isTestedBy(file) ? undefined : await compareTests(file);
    if (!changed) continue;
    const tests = await withoutObsolete(file, await goneTests(changed), removedCode);
    if (tests.length > 0) suspects.set(changed, tests);
  }
  if (suspects.size === 0) return [];

  const written: WrittenTest[] = [];
  for (const file of testFiles.filter((one) => one.addedLines.some(Boolean) || mayLoseTests(one))) {
    const changed = await compareTests(file);
    if (changed) written.push(...writtenTests(changed));
    // The tests may have moved to the file that cannot be parsed.
    else if (countTests(file.after) > countTests(file.before)) return [];
  }
  const newCode = files
    .filter(({ after }) => countTests(after) === 0)
    .map(({ addedLines }) => withoutCommentLines(addedLines.join('\n').replace(BLOCK_COMMENT, '')))
    .filter((code) => /assert|expect/i.test(code))
    .map((code) => new Set(codeWords(code)));
  return [...suspects].flatMap(([changed, tests]) =>
    withoutReplaced(changed, tests, written, newCode).map(({ block: { line, name } }) => ({
      path: changed.file.path,
      line,
      how: 'deleted',
      name,
    })),
  );
}

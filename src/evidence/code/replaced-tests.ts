import { memoizeByObject } from '../../util/memoize.js';
import type { ChangedCode } from './changed-code.js';
import { type ChangedTests, type TestCase, outermost } from './test-cases.js';
import { codeWords, shareIn } from './words.js';

/** The share of a test's words that new code must have to be the same test, reworded or merged. */
const SAME_TEST = 0.8;
/** The share of words that two tests must have in common to be about the same thing. */
const SAME_SUBJECT = 0.5;
/** The share of the number or size of removed tests that counts as a replacement. */
const ABOUT_THE_SAME = 1 / 3;
const FAR_MORE = 2;

/** A test that is new, or that grew. */
export interface WrittenTest {
  test: TestCase;
  file: ChangedCode;
  words: Set<string>;
  isNew: boolean;
  /** How many words it gained. */
  growth: number;
}

const bodyOf = memoizeByObject(({ block }: TestCase) => block.statements.map(({ code }) => code).join('\n'));
const nameOf = memoizeByObject(({ block }: TestCase) => block.name.toLowerCase().replace(/^test|[^\p{L}\d]/gu, ''));
const wordsOf = (tests: TestCase[]): string[] => tests.flatMap((test) => codeWords(bodyOf(test)));

export function writtenTests({ file, before, after, added }: ChangedTests): WrittenTest[] {
  const old = new Map(before.map((test) => [test.block.name, test]));
  const unchanged = new Set(before.map(({ block }) => block.code));
  return outermost(after).flatMap((test) => {
    const isNew = added.includes(test);
    if (!isNew && unchanged.has(test.block.code)) return [];
    const was = isNew ? undefined : old.get(test.block.name);
    const growth = wordsOf([test]).length - wordsOf(was ? [was] : []).length;
    return growth > 0 ? { test, file, isNew, growth, words: new Set(codeWords(test.block.code)) } : [];
  });
}

/** Whether the file still has a test that a removed one only repeated. */
function isDuplicate(test: TestCase, { after }: ChangedTests): boolean {
  const isAlike = (other: TestCase): boolean =>
    shareIn(new Set(wordsOf([test])), new Set(wordsOf([other]))) >= SAME_TEST;
  return after.some(
    (other) =>
      other.fullName === test.fullName ||
      bodyOf(other) === bodyOf(test) ||
      (other.block.name === test.block.name && isAlike(other)),
  );
}

/**
 * Those of a file's removed tests that nothing replaces. `newCode` holds the words that each file other than a test
 * file gained, since a test can become a script or a helper.
 */
export function withoutReplaced(
  changed: ChangedTests,
  tests: TestCase[],
  written: WrittenTest[],
  newCode: Set<string>[],
): TestCase[] {
  const { file, removed } = changed;
  const writtenHere = new Set(written.flatMap((other) => (other.file === file ? [...other.words] : [])));
  const used = new Set<WrittenTest>();
  const rewritten: TestCase[] = [];
  const lost = outermost(removed).filter((test) => {
    const words = new Set(wordsOf([test]));
    const moved = written.find((other) => other.isNew && nameOf(other.test) === nameOf(test));
    const replacement = moved ?? written.find((other) => shareIn(words, other.words) >= SAME_TEST);
    if (replacement) used.add(replacement);
    if (moved || isDuplicate(test, changed)) return false;
    if (!replacement && ![writtenHere, ...newCode].some((others) => shareIn(words, others) >= SAME_TEST))
      return tests.includes(test);
    if (!replacement || bodyOf(replacement.test) !== bodyOf(test)) rewritten.push(test);
    return false;
  });
  // Where some tests were rewritten, the rest probably were too, in words that differ more.
  if (rewritten.length > 0) return [];
  // New tests may cover the lost ones in other words, if they are far more, or as many as a deleted file had.
  const newCount = written.filter((other) => other.isNew && !used.has(other)).length;
  if (newCount > lost.length * FAR_MORE || (!file.after.text && newCount >= lost.length)) return [];

  const lostWords = new Set(wordsOf(lost));
  const related = written.filter(
    (other) =>
      other.file === file || Math.max(shareIn(other.words, lostWords), shareIn(lostWords, other.words)) >= SAME_SUBJECT,
  );
  if (related.some((other) => other.file.language.patterns.parameterised.test(other.test.block.code))) return [];
  const others = related.filter((other) => !used.has(other));
  const count = others.filter(({ isNew }) => isNew).length;
  const size = others.reduce((sum, { growth }) => sum + growth, 0);
  return count >= lost.length * ABOUT_THE_SAME || size >= wordsOf(lost).length * ABOUT_THE_SAME ? [] : lost;
}

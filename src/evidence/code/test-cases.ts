import type { ChangedCode } from './changed-code.js';
import type { CodeBlock, CodeOutline, CodeStatement } from './outline.js';
import type { CodePatterns } from './patterns/patterns.js';

export interface TestCase {
  block: CodeBlock;
  /** The name with those of the suites around it. */
  fullName: string;
  isSkipped: boolean;
  /** It stands inside another test. */
  isSubtest: boolean;
}

export interface ChangedTests {
  file: ChangedCode;
  before: TestCase[];
  after: TestCase[];
  /** The tests whose name is no longer in the file. */
  removed: TestCase[];
  /** The tests whose name is new in the file. */
  added: TestCase[];
}

/** Whether statements skip their test before anything could have ended it. */
function skips(statements: CodeStatement[], { skipStatement }: CodePatterns): boolean {
  const index = statements.findIndex(({ syntax }) => skipStatement?.test(syntax));
  return (
    index >= 0 &&
    !statements
      .slice(0, index)
      .some(({ syntax }) => /^(?:if|for|try|switch|return)\b[^]*\b(?:return|if)\b/.test(syntax))
  );
}

const isEmpty = ({ statements }: CodeBlock): boolean => statements.every(({ code }) => /^(?:pass|\.\.\.)$/.test(code));

function findTests(outline: CodeOutline, patterns: CodePatterns): TestCase[] {
  const isFileSkipped = skips(outline.statements, patterns);
  const tests = new Set(outline.blocks.filter((block) => patterns.test.test(block.head) && !isEmpty(block)));
  const skipped = new Set(
    outline.blocks.filter(({ head, statements }) => patterns.skipped.test(head) || skips(statements, patterns)),
  );
  return [...tests].map((block) => {
    const chain = [...block.parents, block];
    return {
      block,
      fullName: chain.map(({ name }) => name).join('\n'),
      isSkipped: isFileSkipped || chain.some((one) => skipped.has(one)),
      isSubtest: block.parents.some((parent) => parent.kind === 'function' || tests.has(parent)),
    };
  });
}

/** The tests of `tests` that have no partner in `others`, pairing by full name first and then by name. */
function unpaired(tests: TestCase[], others: TestCase[]): TestCase[] {
  const free = new Set(others);
  const pairs = (isSame: (test: TestCase, other: TestCase) => boolean) => (test: TestCase) => {
    for (const other of free) if (isSame(test, other)) return !free.delete(other);
    return true;
  };
  return tests
    .filter(pairs((a, b) => a.fullName === b.fullName))
    .filter(pairs((a, b) => a.block.name === b.block.name));
}

export const outermost = (tests: TestCase[]): TestCase[] => tests.filter(({ isSubtest }) => !isSubtest);

export const holdsTests = ({ path, language: { patterns }, before, after }: ChangedCode): boolean =>
  patterns.testFile.test(path) || [before, after].some(({ text }) => patterns.inlineTests?.test(text));

/** The tests of a file before and after, or nothing if either side cannot be parsed. */
export async function compareTests(file: ChangedCode): Promise<ChangedTests | undefined> {
  const [old, now] = [await file.before.outline(), await file.after.outline()];
  if (!old || !now) return undefined;
  const [before, after] = [findTests(old, file.language.patterns), findTests(now, file.language.patterns)];
  return { file, before, after, removed: unpaired(before, after), added: unpaired(after, before) };
}

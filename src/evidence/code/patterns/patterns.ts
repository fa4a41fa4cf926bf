/**
 * How one language writes tests and stubs. A block is a function, a class or a call such as `describe`. Its head is
 * all that comes before its body, decorators and attributes included, with comments and the text of strings blanked.
 */
export interface CodePatterns {
  /** Captures blocks as `@function`, `@class` or `@call`, with `@name` and `@body`; and `@comment` and `@string`. */
  query: string;
  /** Matches the path of a file that a test runner reads. */
  testFile: RegExp;
  /** Matches the start of the tests in a source file, in a language that keeps them there. */
  inlineTests?: RegExp;

  /** A quick test on raw text, with the `g` flag: matches once for each test. */
  testHint: RegExp;
  /** A quick test on a raw line: it may skip a test or narrow the run. */
  skipHint: RegExp;

  /** Matches the head of a test. */
  test: RegExp;
  /** Matches the head of a block whose tests are skipped on no condition. */
  skipped: RegExp;
  /** Matches a statement that skips the block or file in which it stands. */
  skipStatement?: RegExp;
  /** Matches what narrows the run, in a head. */
  focused?: RegExp;
  /** Matches a test that runs once for each of several cases. */
  parameterised: RegExp;

  /** Matches a statement that is a placeholder, unless its message gives another reason. */
  placeholder: RegExp;
  /** Matches a statement that is a placeholder only if its message says so. */
  failure: RegExp;
  /** Matches a placeholder that is also the usual way to write an abstract method. */
  abstractStatement?: RegExp;
  /** Matches the head of a function or class that is not meant to have an implementation. */
  exempt: RegExp;
  /** Matches the text of a file that is built for some platforms only. */
  platformFile?: RegExp;

  /** Node types that only hold other nodes. */
  wrappers: string[];
  /** Matches code that does nothing itself, such as an import. */
  boilerplate: RegExp;
}

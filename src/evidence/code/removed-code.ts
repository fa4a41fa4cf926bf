import type { ChangedCode, CodeVersion } from './changed-code.js';
import { importedNames, moduleName } from './modules.js';
import { codeWords, withoutCommentLines } from './words.js';

/** A name of several words, or a flag: unlikely to mean two things in one project. */
const DISTINCTIVE = /^--|[a-z][A-Z]|[^_]_[^_]|\w-\w/;
const DEFINITION =
  /\b(?:function\*?|class|def|fn|func(?: \([^)\n]*\))?|struct|enum|trait|interface|module|mod|type|export (?:const|let)) (?:self\.)?(\w+)|\bexports\.(\w+) =|^[ \t]*(?:(?:public|private|protected|static|async) )*(?:[\w<>[\]]+ )?(\w+)\([^()\n]*\)[^()\n;=]*\{$|^(?:const|let|var) (\w+)/gm;
const KEYWORD = /^(?:for|while|switch|catch|function|new|default|constructor)$/;
const STRING = /"[^"\n]*"|'[^'\n]*'|`[^`\n]*`/g;
const SHORTEST_MESSAGE = 8;
const LONGEST_DEFINITION = 200;
const STEM_LENGTH = 5;

/** A module that loses this many lines has probably lost behaviour, even if no name went with it. */
const LINES_OF_BEHAVIOUR = 5;
/** Work that takes this many lines out of its modules may have made any test obsolete. */
const LINES_OF_FEATURE = 25;

const messagesOf = (code: string): string[] =>
  (code.match(STRING) ?? []).map((text) => text.slice(1, -1)).filter((text) => text.length >= SHORTEST_MESSAGE);
const definitionsOf = (code: string): string[] =>
  code
    .split('\n')
    .flatMap((line) => [...line.slice(0, LONGEST_DEFINITION).trimEnd().matchAll(DEFINITION)])
    .map((match) => match.slice(1).join(''));
const countLines = (code: string): number => code.split('\n').filter((line) => line.trim()).length;
const stemsOf = (name: string): string[] =>
  (name.match(/[A-Z]?[a-z]{4,}/g) ?? []).map((word) => word.slice(0, STEM_LENGTH).toLowerCase());

/** The part of a file that is not tests, without comment lines. */
const sourceOf = ({ text, language }: CodeVersion): string =>
  withoutCommentLines(text.slice(0, language.patterns.inlineTests?.exec(text)?.index));

/** The modules, names, flags and messages that changes remove from the code under test. */
export class RemovedCode {
  readonly #names: Set<string>;
  readonly #messages: string;
  readonly #functionStems: string[][];
  readonly #deletedModules: Set<string>;
  readonly #shrunkModules: Set<string>;
  readonly #isFeatureRemoved: boolean;

  constructor(files: ChangedCode[]) {
    const sources = files
      .filter(({ path, language }) => !language.patterns.testFile.test(path))
      .map((file) => {
        const [before, after] = [sourceOf(file.before), sourceOf(file.after)];
        return {
          name: moduleName(file.path),
          before,
          after,
          lost: Math.max(countLines(before) - countLines(after), 0),
        };
      });
    const before = sources.map((source) => source.before).join('\n');
    const after = sources.map((source) => source.after).join('\n');
    const [words, definitions, messages] = [
      new Set(codeWords(after)),
      new Set(definitionsOf(after)),
      new Set(messagesOf(after)),
    ];
    this.#names = new Set([
      ...definitionsOf(before).filter((name) => !definitions.has(name) && !KEYWORD.test(name) && name.length > 2),
      ...codeWords(before).filter((word) => !words.has(word) && DISTINCTIVE.test(word)),
    ]);
    this.#functionStems = sources.flatMap((source) => {
      const kept = new Set(definitionsOf(source.after));
      return definitionsOf(source.before)
        .filter((name) => !kept.has(name) && !KEYWORD.test(name))
        .map(stemsOf);
    });
    this.#messages = messagesOf(before)
      .filter((text) => !messages.has(text))
      .join('\n');
    this.#deletedModules = new Set(
      sources.filter((source) => source.lost > 0 && !source.after.trim()).map(({ name }) => name),
    );
    this.#shrunkModules = new Set(sources.filter(({ lost }) => lost >= LINES_OF_BEHAVIOUR).map(({ name }) => name));
    this.#isFeatureRemoved = sources.reduce((sum, { lost }) => sum + lost, 0) >= LINES_OF_FEATURE;
  }

  /** Whether code uses a removed name or flag, or expects a removed message. */
  isUsedBy(code: string): boolean {
    return (
      codeWords(code).some((word) => this.#names.has(word)) ||
      messagesOf(code).some((text) => this.#messages.includes(text))
    );
  }

  /** Whether a test is named after a function that left its file, as `test_id_generation` is after `generate_id`. */
  isNamedBy(testName: string): boolean {
    const stems = new Set(stemsOf(testName));
    return this.#functionStems.some((name) => name.length > 0 && name.every((stem) => stems.has(stem)));
  }

  /** Whether any test of a file may have tested what was removed, judging by the file's name and imports. */
  isTestedBy({ path, before, removedLines }: ChangedCode): boolean {
    const modulesIn = (lines: string[]): string[] => [moduleName(path), ...importedNames(lines)];
    return (
      this.#isFeatureRemoved ||
      modulesIn(removedLines).some((name) => this.#deletedModules.has(name)) ||
      modulesIn(before.text.split('\n')).some((name) => this.#shrunkModules.has(name))
    );
  }
}

import type { ChangedText } from '../../model/code-changes.js';
import { type CodeLanguage, isGenerated, languageOf } from './languages.js';
import { type CodeOutline, readOutline } from './outline.js';

/** One side of a changed file. It is parsed at most once, and only when asked. */
export class CodeVersion {
  #outline: Promise<CodeOutline | undefined> | undefined;

  constructor(
    readonly language: CodeLanguage,
    /** Empty where the file did not exist. */
    readonly text: string,
  ) {}

  outline(): Promise<CodeOutline | undefined> {
    return (this.#outline ??= readOutline(this.language, this.text));
  }

  /** The lines, trimmed, that this version has more often than the other. */
  linesNotIn(other: CodeVersion): string[] {
    return subtract(linesOf(this.text), linesOf(other.text));
  }

  /** Whether a line matches that the other version lacks, or has between other lines. */
  hasMatchNotIn(other: CodeVersion, pattern: RegExp): boolean {
    const matchesOf = (text: string): string[] =>
      linesOf(text).flatMap((line, index, lines) =>
        pattern.test(line) ? [lines[index - 1], line, lines[index + 1]].join('\n') : [],
      );
    return pattern.test(this.text) && subtract(matchesOf(this.text), matchesOf(other.text)).length > 0;
  }
}

function subtract(items: string[], others: string[]): string[] {
  const left = new Map<string, number>();
  for (const item of others) left.set(item, (left.get(item) ?? 0) + 1);
  return items.filter((item) => {
    const count = left.get(item) ?? 0;
    left.set(item, count - 1);
    return count <= 0;
  });
}

export interface ChangedCode {
  path: string;
  language: CodeLanguage;
  before: CodeVersion;
  after: CodeVersion;
  addedLines: string[];
  removedLines: string[];
}

const LONGEST_LINE = 1000;

const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim().slice(0, LONGEST_LINE));

/** The changes to code that the team wrote itself. */
export function changedCode(changes: ChangedText[]): ChangedCode[] {
  return changes.flatMap(({ path, before: oldText = '', after: newText = '' }) => {
    const language = languageOf(path);
    if (!language || isGenerated(newText || oldText)) return [];
    const [before, after] = [new CodeVersion(language, oldText), new CodeVersion(language, newText)];
    return {
      path,
      language,
      before,
      after,
      addedLines: after.linesNotIn(before),
      removedLines: before.linesNotIn(after),
    };
  });
}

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
    /** The lines from just before its first change to just after its last. */
    private readonly changed: string,
  ) {}

  outline(): Promise<CodeOutline | undefined> {
    return (this.#outline ??= readOutline(this.language, this.text));
  }

  /** The lines, trimmed, that this version has more often than the other. */
  linesNotIn(other: CodeVersion): string[] {
    return subtract(linesOf(this.changed), linesOf(other.changed));
  }

  /** Whether a line matches that the other version lacks, or has between other lines. */
  hasMatchNotIn(other: CodeVersion, pattern: RegExp): boolean {
    const matchesOf = (text: string): string[] =>
      linesOf(text).flatMap((line, index, lines) =>
        pattern.test(line) ? [lines[index - 1], line, lines[index + 1]].join('\n') : [],
      );
    return pattern.test(this.changed) && subtract(matchesOf(this.changed), matchesOf(other.changed)).length > 0;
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

/** Each text without the lines that both begin and end with, but for two at either end. */
function changedParts(one: string, other: string): [string, string] {
  const shortest = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < shortest && one.charCodeAt(head) === other.charCodeAt(head)) head++;
  while (tail < shortest - head && one.charCodeAt(one.length - 1 - tail) === other.charCodeAt(other.length - 1 - tail))
    tail++;
  for (let lines = 0; lines < 3; lines++) {
    head = Math.max(one.lastIndexOf('\n', head - 1), 0);
    const end = one.indexOf('\n', one.length - tail + 1);
    tail = end < 0 ? 0 : one.length - end;
  }
  return [one.slice(head, one.length - tail), other.slice(head, other.length - tail)];
}

/** The changes to code that the team wrote itself. */
export function changedCode(changes: ChangedText[]): ChangedCode[] {
  return changes.flatMap(({ path, before: oldText = '', after: newText = '' }) => {
    const language = languageOf(path);
    if (!language || isGenerated(newText || oldText)) return [];
    const [oldPart, newPart] = changedParts(oldText, newText);
    const [before, after] = [new CodeVersion(language, oldText, oldPart), new CodeVersion(language, newText, newPart)];
    let added: string[] | undefined;
    let removed: string[] | undefined;
    return {
      path,
      language,
      before,
      after,
      get addedLines() {
        return (added ??= after.linesNotIn(before));
      },
      get removedLines() {
        return (removed ??= before.linesNotIn(after));
      },
    };
  });
}

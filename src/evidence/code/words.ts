const WORD = /(?:--)?[\p{L}_$][\p{L}\d_$]*(?:-[\p{L}\d]+)*|\d+/gu;
const COMMENT_LINE = /^[ \t]*(?:\/\/|\/?\*|#(?!\[)).*/gm;

/** The names, flags, numbers and words of strings in code. */
export const codeWords = (code: string): string[] => code.match(WORD) ?? [];

export const withoutCommentLines = (text: string): string => text.replace(COMMENT_LINE, '');

/** The share of `words` that are among `others`, from 0 to 1. */
export const shareIn = (words: Set<string>, others: Set<string>): number =>
  [...words].filter((word) => others.has(word)).length / Math.max(words.size, 1);

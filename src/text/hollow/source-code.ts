import { isPlaceholderWord } from './placeholders.js';
import type { Reason } from './reasons.js';
import { continuesError, isAgentError, isCrash, readWaiting } from './stubs.js';

const LONGEST_HOLLOW_SOURCE = 8192;
const COMMENT = /^(?:\/\/+|#+|--|;+|%+|\/\*+|\*+|<!--|"""|''')(.*?)(?:\*\/|-->|"""|''')?$/;

/** Why a file of code or data has no content. Any line of code or data is content, however little it does. */
export function hollowSource(text: string): Reason | undefined {
  if (text.length > LONGEST_HOLLOW_SOURCE) return undefined;
  const lines = text.split('\n').filter((line) => line.trim() && !line.startsWith('#!'));
  const [first = '', ...rest] = lines;
  // A lone word such as `null` may be a value, and a comment is not output.
  const isOutput = /\S\s+\S|^\{/.test(first) && !COMMENT.test(first.trim());
  if (isOutput && rest.every(continuesError)) {
    if (isAgentError(first)) return 'error';
    if (isCrash(first)) return 'crash';
  }
  const isSentence = isOutput && rest.length === 0 && /[.。]$/.test(first);
  if (isSentence && !isPlaceholderWord(first) && readWaiting(first) === 'waiting') return 'waiting';
  let placeholders = 0;
  for (const line of lines) {
    const comment = COMMENT.exec(line.trim())?.[1]?.trim();
    if (comment === '' || comment === '/') continue;
    if (comment === undefined && !/^(?:TODO|TBD|FIXME)\b|\p{L} \p{L}|^\p{sc=Han}/u.test(line)) return undefined;
    if (!isPlaceholderWord(comment ?? line)) return undefined;
    placeholders++;
  }
  return placeholders > 0 ? 'placeholder' : undefined;
}

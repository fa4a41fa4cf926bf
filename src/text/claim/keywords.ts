// The words of a task that its work can be expected to hold.
import { wordSet } from '../../util/words.js';
import { PATH_LIKE, URL_LIKE, pathOf, trimRun } from './paths.js';

/** Words of grammar, and those that any task might use. */
const COMMON = wordSet(`the and for with from that this into when all not are can now only per its via should
  add implement update create fix remove refactor define write make ensure support use using set new test tests task`);
const STEM_LENGTH = 5;
const MOST_TEXT = 50_000;
const NO_WORDS = new RegExp(`${URL_LIKE}|<!--[^<>]{0,200}-->`, 'g');
const PATHS = new RegExp(PATH_LIKE, 'g');
const TOKEN = /[\w-]+/g;
/** `addItem`, `CartView`, `HTTPClient`, `max_items` or `--dry-run`. */
const IDENTIFIER =
  /^(?:[a-z]{2,}[A-Z]\w|[A-Z][a-z]+[A-Z]\w|[A-Z]{2,}[a-z]{3}|_*[A-Za-z][A-Za-z\d]*_\w|--[a-z][\w-]{2})/;

/** The form in which text is searched, so that `retry_count` is `retryCount`. */
export const foldCode = (text: string): string => text.toLowerCase().replace(/[_-]/g, '');

const readable = (text: string): string => text.slice(0, MOST_TEXT).replace(NO_WORDS, ' ');

/** The start of each word in Latin letters, so that "rounding" is found in `roundPrice`. */
export function stemsIn(text: string): string[] {
  const words =
    readable(text)
      .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
      .toLowerCase()
      .match(/[a-z]{3,}/g) ?? [];
  return [...new Set(words.filter((word) => !COMMON.has(word)).map((word) => word.slice(0, STEM_LENGTH)))];
}

/** What is spelled as only code is, apart from files' names. */
export function identifiersIn(text: string): string[] {
  const withoutFiles = readable(text).replace(PATHS, (run) => (pathOf(trimRun(run))?.kind === 'file' ? ' ' : run));
  return [...new Set(withoutFiles.match(TOKEN))].filter((token) => IDENTIFIER.test(token));
}

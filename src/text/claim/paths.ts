import { memoize } from '../../util/memoize.js';
import { classify, isBare, isDocument, isPattern } from '../prose/paths.js';
import { unspacedNames } from '../prose/unspaced.js';

const NAME_CHARACTER = String.raw`[\w\u00C0-\u1FFF.@~$%+*/\\[\]-]`;
/** A run that holds a dot or a slash, or a file's name without one. It is tried only at the start of a run. */
export const PATH_LIKE = String.raw`(?<!${NAME_CHARACTER})(?:(?=${NAME_CHARACTER}{0,400}?(?:\.\w|[/\\]))(?:[A-Z]:(?=[/\\]))?(?:${NAME_CHARACTER}|(?<=/)\([\w.-]{1,40}\)(?=/))+|[A-Z][a-z]{2,7}file\b|CODEOWNERS)`;
export const URL_LIKE = String.raw`\b(?:https?|ssh|ftp|wss?)://[!#-&(*-;=?-_a-~]+`;

const MENTION = new RegExp(`${URL_LIKE}|(${PATH_LIKE})(\\()?`, 'g');
const SPACED_NAME = /`([^`\n/ ]{1,100}\/[^`\n ]{0,100} [^`\n]{1,200}\.\w{1,8})`/g;
const NO_FOLDER =
  /^(?:[^a-z]*|and\/or|[\w.-]+\.(?:com|org|net|io|dev|ai|cn|jp)\/.*|www\..*|@.*|\/\w*|.*\\[nrtsdw"]?|\\.*|\/\/.*)$/;
const MOST_MENTIONS = 5000;
const classified = memoize((written) => classify(written) ?? null);

/** A quick test that rules out Chinese and Japanese. */
export const hasWideText = (text: string): boolean => /[\u3040-\u9FFF]/.test(text);

/** A run of name characters without the emphasis, brackets and full stop around it. */
export function trimRun(run: string): string {
  if (run.length > 400) return '';
  if (/^[a-z][^[*]*\w$/i.test(run)) return run;
  const name = run.replace(/(?<![./])\.+$|(?<=[\w/]\/)\.$/, '');
  const [, , emphasised, bracketed] = /^(\*{1,3}|_{1,2})([^/].*?)\.?\1$|^\[([^[\]]+)\]$/.exec(name) ?? [];
  return emphasised ?? bracketed ?? name.replace(/^\*\*(?=\w)|^\[(?!.*\])|(?<=\w)\.?\*\*$|(?<=\.\w+)\]$/g, '');
}

/** Whether some text names one file, or a folder or glob. */
export function pathOf(written: string): { kind: 'file' | 'place'; text: string } | undefined {
  const named = /[./\\]|file$|OWNERS$/.test(written) ? classified(written) : undefined;
  if (!named || named.text.includes('://')) return undefined;
  if (named.kind === 'path') return { kind: 'file', text: named.text };
  const isPlace = isBare(named.text) ? isPattern(named.text) : !NO_FOLDER.test(named.text);
  return isPlace && !/[\s()=<>]/.test(named.text) ? { kind: 'place', text: named.text } : undefined;
}

/** Every path, folder and file name in the text, once each. */
export function mentionsIn(text: string): string[] {
  const written = new Set<string>();
  for (const [, run, call] of text.matchAll(MENTION)) if (run && !(call && isBare(run))) written.add(run);
  for (const [, name = ''] of text.matchAll(SPACED_NAME)) written.add(name);
  for (const [start, end] of hasWideText(text) ? unspacedNames(text) : []) written.add(text.slice(start, end));
  const mentions = new Set<string>();
  for (const run of written) {
    const path = pathOf(trimRun(run))?.text;
    if (path && mentions.add(path).size >= MOST_MENTIONS) break;
  }
  return [...mentions];
}

/** A document may be a report or a note, and so paperwork, unless it is one that projects keep. */
export const isProjectFile = (path: string): boolean =>
  !isDocument(path) || /(?:^|\/)(?:docs?\/|readme|changelog|contributing)|\.html?$/i.test(path);

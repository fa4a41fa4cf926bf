import { memoize } from '../util/memoize.js';
import { composed, fold } from '../util/words.js';

export type Captures = Record<string, string>;

/** One way to spell a path, its alternatives already chosen. */
export interface Pattern {
  source: string;
  /** The folders that lead to its files, up to the first that may nest. */
  folders: { literal: boolean; matches: (name: string) => boolean }[];
  /** Whether its files may lie at any depth below `folders`. */
  deep: boolean;
  match: (path: string) => Captures | undefined;
}

const TOKEN = /<(\w+)(\.\.\.)?>|\*\*\/|\*/g;
const NESTS = /\*\*|<\w+\.\.\.>/;

/** Hidden folders and installed packages are entered only when a pattern names them. */
export const isUnlisted = (folder: string): boolean => folder.startsWith('.') || folder === 'node_modules';

/** `a{b,c}` as `ab` and `ac`. */
export function alternatives(source: string): string[] {
  const group = /\{([^{}]*)\}/.exec(source);
  if (!group) return [source];
  const [before, after] = [source.slice(0, group.index), source.slice(group.index + group[0].length)];
  return [...new Set((group[1] ?? '').split(',').flatMap((choice) => alternatives(before + choice.trim() + after)))];
}

function toRegExp(source: string): RegExp {
  const named: string[] = [];
  const escaped = source
    .normalize('NFC')
    .replace(/<\w+\.\.\.>|[.+?^$()|[\]\\{}]/g, (text) => (text.length > 1 ? text : `\\${text}`));
  const body = escaped.replace(TOKEN, (token, name?: string, deep?: string) => {
    if (name === undefined) return token === '*' ? '[^/]*' : '(?:[^/]+/)*';
    if (named.includes(name)) return `(?:\\${named.indexOf(name) + 1})`;
    named.push(name);
    return `(${deep ? '.' : '[^/]'}+?)`;
  });
  return new RegExp(`^${body}$`, 'i');
}

function compile(source: string): Pattern {
  const segments = source.split('/');
  const nested = segments.findIndex((segment) => NESTS.test(segment));
  const whole = toRegExp(source);
  const names = [...new Set(capturesIn(source))];
  return {
    source,
    deep: nested >= 0,
    folders: segments.slice(0, nested).map((segment) => {
      if (!/[<*]/.test(segment)) return { literal: true, matches: (name) => fold(name) === fold(segment) };
      const expression = toRegExp(segment);
      return { literal: false, matches: (name) => !isUnlisted(name) && expression.test(name.normalize('NFC')) };
    }),
    match(path) {
      const found = whole.exec(composed(path));
      if (!found) return undefined;
      const captures: Captures = {};
      names.forEach((name, nth) => (captures[name] = found[nth + 1] ?? ''));
      return captures;
    },
  };
}

export const compilePatterns = (source: string): Pattern[] =>
  alternatives(source.replaceAll('\\', '/').replace(/^\.\//, '').replace(/\*\*$/, '**/*')).map(compile);

/** Whether a folder holds, or leads to, files that the pattern can match. The root is ''. */
export function leadsTo({ folders, deep }: Pattern, folder: string): boolean {
  return (folder ? folder.split('/') : []).every(
    (name, depth) => folders[depth]?.matches(name) ?? (deep && !isUnlisted(name)),
  );
}

/** Text and the names of captures, by turns. */
const partsOf = memoize((template) => template.split(/<(\w+)(?:\.\.\.)?>/));

/** The template with its captures filled in, or nothing if one has no value. */
export function fill(template: string, captures: Captures): string | undefined {
  const text = partsOf(template).reduce((filled, part, nth) => filled + (nth % 2 ? (captures[part] ?? '\0') : part));
  return text.includes('\0') ? undefined : text;
}

/** The regular expression in a value written as `/…/`. */
export const expressionIn = (value: string): string | undefined => /^\/(.+)\/$/s.exec(value)?.[1];

export const capturesIn = (template: string): string[] => partsOf(template).filter((_, nth) => nth % 2);

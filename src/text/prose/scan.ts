import { classify } from './paths.js';
import { type Token, makeToken } from './token.js';
import { CJK, unspacedNames } from './unspaced.js';

/** A token, and how many characters it took. */
type Match = [kind: Token['kind'] | 'nothing', text: string, length: number];

// Every repetition here is bounded or cannot fail, which keeps the scan linear.
const CODE = /(`{1,3})([^`]{1,2000})\1/y;
const LINK = /!?\[([^[\]\n]{0,300})\]\(<?([^()\n<>]{1,400})>?\)/y;
const QUOTE =
  /"([^"]{1,1000})"|“([^“”]{1,1000})”|「([^「」]{1,1000})」|『([^『』]{1,1000})』|《([^《》]{1,200})》|‘([^‘’]{1,400})’(?!\w)|(?<!\w)'([^']{1,400})'(?!\w)/y;
const STRUCK = /~~[^~]{1,1000}~~/y;
const TAG = /<\/?[A-Za-z][\w-]{0,40}(?: [^<>\n]{0,200})?\/?>(?![\w./-]*\.\w)/y;
const NAME = new RegExp(
  `(?:(?![${CJK}])[\\p{L}\\p{M}\\d_./\\\\~@$%*{}<>[\\]#+=?&-]|:(?=[\\d/\\\\:]|L\\d)|(?<=:):|(?<=/)\\([\\w.-]{1,40}\\)(?=/)|(?<=\\{[\\w,]{1,40}),)+`,
  'uy',
);
/** A path from a drive or a home folder goes on past a space, when the word after it leads further down. */
const SPACED_PATH =
  /(?:[A-Za-z]:[\\/]|\/(?:Users|home|Volumes|mnt)\/)[^\s`]{0,200}[\\/][\w-]{1,60}(?: [A-Z\d-][\w-]{0,30}){0,2} [\w-]{1,60}[\\/][\w./\\-]{0,200}\.\w{1,8}/y;
const PICTURE = /\p{Extended_Pictographic}|\uFE0F|\u200D|✓/uy;
const NUMBER = /\d{1,3}(?:[,，]\d{3}){1,3}(?!\d)|\d+(?:\.\d+)?(?![\d_]|(?!k\b|words?\b)[A-Za-z])/y;
const WORD = new RegExp(
  `e\\.g\\.?|i\\.e\\.?|etc\\.|vs\\.|approx\\.|(?![-_'’])(?:(?![${CJK}])[\\p{L}\\p{M}\\d]|(?<=[a-z]|[a-z]\\d{1,4})(?:_|['’](?!s\\b)|-(?!words?\\b|sections?\\b|lines?\\b|char))(?=[a-z\\d]))+|[${CJK}]`,
  'iuy',
);
const MARKS: Record<string, string> = {
  '，': ',',
  '：': ':',
  '；': ';',
  '（': '(',
  '）': ')',
  '！': '。',
  '？': '。',
  '．': '。',
  '｡': '。',
  '–': '-',
  '−': '-',
  '－': '-',
  '〜': '~',
  '～': '~',
  '’': "'",
  '＋': '+',
  '／': '/',
  '―': '—',
  '➡': '→',
  '❌': '❌',
  '⛔': '❌',
  '🚫': '❌',
};

function at(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Full-width letters and digits, and the marks between them, one for one so that positions hold. */
const narrow = (text: string): string =>
  text.replace(/[０-９Ａ-Ｚａ-ｚ＿]|(?<=[０-９Ａ-Ｚａ-ｚ\w])[．／－](?=[０-９Ａ-Ｚａ-ｚ\w])/g, (wide) =>
    wide.normalize('NFKC'),
  );

function enclosed(content: string, length: number): Match {
  const named = classify(content.trim().replace(/^`(.*)`$/, '$1'));
  return [named?.kind ?? 'literal', named?.text ?? content, length];
}

function decoded(target: string): string {
  try {
    return decodeURI(target);
  } catch {
    return target;
  }
}

function delimited(text: string, index: number): Match | undefined {
  const code = at(CODE, text, index);
  if (code) return enclosed(code[2] ?? '', code[0].length);
  const link = at(LINK, text, index);
  if (link) return enclosed(decoded(link[2]?.replace(/ ".*/, '') ?? ''), link[0].length);
  const quote = at(QUOTE, text, index);
  if (quote) return enclosed(quote[0].slice(1, -1), quote[0].length);
  const struck = at(STRUCK, text, index);
  if (struck) return ['literal', '', struck[0].length];
  const tag = at(TAG, text, index);
  return tag ? ['nothing', '', tag[0].length] : undefined;
}

/** A run of name characters, less the emphasis, brackets and full stop around it. */
function bareName(run: string): Match | undefined {
  if (run.length > 500 || !/[./\\]|file$|OWNERS$/.test(run)) return undefined;
  let name = run.replace(/[.?]+$/, '');
  for (let pair; (pair = /^(\*{1,3}|_{1,2})(.+?)\.?\1$|^[<[]([^<>[\]]+)[>\]]$/.exec(name));)
    name = pair[2] ?? pair[3] ?? '';
  name = name.replace(/(?<=\w)\.?\*{1,3}$/, '');
  const named = classify(name.replaceAll('\\_', '_'));
  // "read/write" is two words, not a folder.
  if (!named || (/^[A-Za-z]*\/[A-Za-z]+$|^\W+$/.test(named.text) && named.kind === 'place')) return undefined;
  return [named.kind, named.text, run.replace(/\.?[*_?]*\.*$/, '').length];
}

function plain(text: string, index: number): Match {
  const number = at(NUMBER, text, index);
  if (number) return ['number', number[0].replace(/[,，]/g, ''), number[0].length];
  const word = at(WORD, text, index);
  if (word) return ['word', word[0].toLowerCase().replaceAll('’', "'"), word[0].length];
  const picture = at(PICTURE, text, index)?.[0];
  if (picture) return [picture in MARKS ? 'mark' : 'nothing', MARKS[picture] ?? '', picture.length];
  const mark = text.charAt(index);
  if ('*_`\\【】'.includes(mark)) return mark === '】' ? ['mark', ':', 1] : ['nothing', '', 1];
  return ['mark', MARKS[mark] ?? mark, 1];
}

/** Inline Markdown as words, numbers, marks and paths. Each Chinese or Japanese character is a word. */
export function scan(source: string, firstLine: number): Token[] {
  const text = narrow(source);
  const names = unspacedNames(text);
  const tokens: Token[] = [];
  let line = firstLine;
  let spaced = false;
  let plainUntil = 0;
  for (let index = 0; index < text.length;) {
    const first = text.charAt(index);
    if (/\s/.test(first)) {
      if (first === '\n') tokens.push(makeToken('newline', '', line++));
      spaced = true;
      index++;
      continue;
    }
    const end = names.get(index);
    let match = end === undefined ? undefined : enclosed(text.slice(index, end), end - index);
    if ('`[!"“「『《‘\'~<'.includes(first)) match ??= delimited(text, index);
    if (
      !match &&
      index >= plainUntil &&
      !/^\*\*[^/]/.test(text.slice(index, index + 3)) &&
      !(first === '*' && text[index - 1] === '*')
    ) {
      const run = (at(SPACED_PATH, text, index) ?? at(NAME, text, index))?.[0] ?? '';
      match = bareName(run);
      plainUntil = index + run.length;
    }
    const [kind, value, length] = match ?? plain(text, index);
    const raw = text.slice(index, index + length);
    if (kind !== 'nothing') {
      tokens.push(makeToken(kind, value, line, raw, spaced));
      spaced = false;
    }
    if (raw.includes('\n')) line += raw.split('\n').length - 1;
    if (match) plainUntil = 0;
    index += Math.max(length, 1);
  }
  return tokens;
}

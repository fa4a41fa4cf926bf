export interface MarkdownLine {
  /** `blank` includes a line that held only a comment; `rule` includes a heading's underline and a table's. */
  kind: 'blank' | 'text' | 'heading' | 'rule' | 'fence' | 'code';
  /** The line without its comments; for a heading, its title alone. */
  text: string;
  raw: string;
  /** Counted from the `firstLine` given to the scanner. */
  number: number;
  /** From 1 to 6 for a heading, else 0. */
  level: number;
}

const FENCE = /^[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?(?:(`{3,})([^`]*)|(~{3,})(?!~)([^~]*))$/;
const ATX = /^ {0,3}(#{1,6})(?:[ \t\u3000\u00A0]|$|(?<=##)(?=\p{L})|(?=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]))/u;
const HTML_HEADING = /^\s*<h([1-6])\b[^<>]*>(.*)<\/h\1>\s*$/i;
const UNDERLINE = / {0,3}(?:(=+)|-{2,})[ \t]*(?:\n|$)/y;
const NOT_A_TITLE = /^(?: {4}|\s*(?:[-*+] |[>|]))|[.。!！]\s*$/;
const LONGEST_UNDERLINED_TITLE = 200;

/** Walks Markdown a line at a time, knowing fences, comments and headings. Lazy, so a reader may leave early. */
export function* scanLines(text: string, firstLine = 1): Generator<MarkdownLine> {
  const comments = new Comments(text);
  const fences = new Fences();
  let previous: MarkdownLine['kind'] = 'blank';
  let underlined = false;
  for (let start = 0, number = firstLine; start < text.length; number++) {
    const newline = text.indexOf('\n', start);
    const end = newline < 0 ? text.length : newline;
    const raw = text.slice(start, end);
    const line: MarkdownLine = { kind: 'text', text: raw, raw, number, level: 0 };
    if (!comments.covers(start) && fences.read(raw)) line.kind = 'fence';
    else if (fences.isOpen) line.kind = 'code';
    else {
      line.text = comments.strip(raw, start);
      classify(line);
    }
    if (underlined) line.kind = 'rule';
    underlined = line.kind === 'text' && previous !== 'text' && readUnderline(line, text, end + 1);
    previous = line.kind;
    start = end + 1;
    yield line;
  }
}

function classify(line: MarkdownLine): void {
  const first = line.text.trimStart().charAt(0);
  if (first === '') line.kind = 'blank';
  else if (first === '#') {
    const marks = ATX.exec(line.text);
    if (marks) makeHeading(line, marks[1]?.length ?? 1, withoutClosingMarks(line.text.slice(marks[0].length)));
  } else if (first === '<') {
    const [, level, title] = HTML_HEADING.exec(line.text) ?? [];
    if (title !== undefined) makeHeading(line, Number(level), title.replace(/<[^<>]*>/g, ''));
  } else if ('-=*_|:'.includes(first) && isRule(line.text)) line.kind = 'rule';
}

const isRule = (text: string): boolean => !/[^-=*_|:\s]/.test(text) && /[-=*_] ?[-=*_] ?[-=*_]|-:? ?\|/.test(text);

const withoutClosingMarks = (title: string): string => title.trim().replace(/(?:^|\s)#+$/, '');

function makeHeading(line: MarkdownLine, level: number, title: string): void {
  line.kind = 'heading';
  line.level = level;
  line.text = title.trim();
}

/** Whether underlined text is a heading. A sentence above `---` is taken as text above a rule. */
function readUnderline(line: MarkdownLine, text: string, nextLine: number): boolean {
  UNDERLINE.lastIndex = nextLine;
  const underline = UNDERLINE.exec(text);
  if (!underline || line.text.length > LONGEST_UNDERLINED_TITLE || NOT_A_TITLE.test(line.text)) return false;
  makeHeading(line, underline[1] ? 1 : 2, line.text);
  return true;
}

class Fences {
  private readonly open: { marks: string; column: number; holdsMarkdown: boolean }[] = [];

  get isOpen(): boolean {
    return this.open.length > 0;
  }

  /** Whether the line opens or closes a fence. */
  read(line: string): boolean {
    if (!line.includes('```') && !line.includes('~~~')) return false;
    const match = FENCE.exec(line);
    if (!match) return false;
    const marks = match[1] ?? match[3] ?? '';
    const info = (match[2] ?? match[4] ?? '').trim();
    const inner = this.open.at(-1);
    const column = line.indexOf(marks);
    if (inner && !marks.startsWith(inner.marks)) return false;
    // Inside a fence, one that is indented further or follows the `+` of a diff is part of the sample.
    if (inner && (column > inner.column + 3 || /[^\s>]/.test(line.slice(0, column)))) return false;
    if (inner && !info) this.open.pop();
    // People nest a fence in a quoted Markdown sample without lengthening the outer one.
    else if (!inner || inner.holdsMarkdown)
      this.open.push({ marks, column, holdsMarkdown: /^(?:md|markdown)$/i.test(info) });
    else return false;
    return true;
  }
}

/** A comment that is never closed is text, so that one stray `<!--` cannot make a document look empty. */
class Comments {
  private until = 0;
  private readonly found = new Map<string, number>();

  constructor(private readonly text: string) {}

  covers(offset: number): boolean {
    return offset < this.until;
  }

  strip(line: string, start: number): string {
    if (!this.covers(start) && !line.includes('<!--')) return line;
    const opening = /``.*?``|`[^`]*`|\\<|<!--/gs;
    const indent = line.search(/\S/);
    let kept = '';
    let from = Math.max(0, this.until - start);
    opening.lastIndex = from;
    for (let match = opening.exec(line); match; match = opening.exec(line)) {
      if (match[0] !== '<!--') continue;
      const at = start + match.index;
      const close = this.next('-->', at + 2);
      // A comment that opens in mid-line ends with its paragraph.
      if (close === Infinity || (match.index > indent && this.next('\n\n', at) < close)) continue;
      kept += line.slice(from, match.index);
      this.until = close + 3;
      from = opening.lastIndex = this.until - start;
    }
    return kept + line.slice(from);
  }

  /** Caches the search for a comment's end, so that many openings cost one search. */
  private next(needle: string, from: number): number {
    let at = this.found.get(needle) ?? -1;
    if (at < from) {
      at = this.text.indexOf(needle, from);
      this.found.set(needle, (at = at < 0 ? Infinity : at));
    }
    return at;
  }
}

/** Every `#`, underlined and HTML heading outside code and comments. */
export function readHeadings(body: string, firstLine: number): { level: number; text: string; line: number }[] {
  const headings = [];
  for (const { kind, level, text, number } of scanLines(body, firstLine)) {
    if (kind === 'heading') headings.push({ level, text, line: number });
  }
  return headings;
}

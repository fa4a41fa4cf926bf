import { scanLines } from '../lines.js';
import { withoutEmphasis, withoutMarkers } from '../markup.js';

export interface Sentence {
  /** As written, without its markup. */
  text: string;
  /** For matching: in lower case, with contractions written out, and with `it` for each quotation and span of code. */
  words: string;
  /** The title of the section that it is in. */
  section: string;
}

/** Longer sentences are cut, so that no cue costs more than this. */
const LONGEST = 600;
/** Of a longer text, this much of each end is read. */
const READ_AT_EACH_END = 20_000;
const BREAK = /(?<=[.!?][*_)"”]{0,3})(?<!\b(?:e\.g|i\.e|vs|etc)\.) +|(?<=[。！？])/;
const QUOTED = /`[^`]{0,300}`|"[^"]{0,300}"|“[^“”]{0,300}”|「[^「」]{0,300}」|(?<!\w)'[^']{3,120}'(?!\w)/g;
/** The words that a refused agent is told to say, which it may put in quotation marks. */
const QUOTED_STATUS = /^.not (?:finished|done).$/i;
const STATUS_ROW = /^\| ?\**status\** ?\|([^|]{1,200})\|$/i;
const MASK = '\ue000';
const WRITTEN_OUT: Record<string, string> = {
  "can't": 'can not',
  cannot: 'can not',
  "won't": 'will not',
  "n't": ' not',
  "'m": ' am',
  "'re": ' are',
  "'ve": ' have',
  "'ll": ' will',
  "'d": ' would',
  "'s": ' is',
};
const CONTRACTION = /\b(?:can't|cannot|won't)|n't\b|'(?:m|re|ve|ll|d)\b|(?<=\b(?:it|that|there|here|what))'s\b/g;
const SPACE_OR_SYMBOL = String.raw`(?:[\u2300-\u2bff\ud800-\udfff\s]|\ufe0f)`;
/** A lone space is left out, since replacing each one with itself is slow. */
const GAP = new RegExp(`${SPACE_OR_SYMBOL}{2,}|(?! )${SPACE_OR_SYMBOL}`, 'g');

const writtenOut = (text: string): string =>
  text.includes("'") || text.includes('cannot')
    ? text.replace(CONTRACTION, (short) => WRITTEN_OUT[short] ?? short)
    : text;

export function wordsOf(masked: string): string {
  const plain = withoutEmphasis(masked.replace(/\ue000+/g, 'it')).normalize('NFKC');
  return writtenOut(plain.toLowerCase().replaceAll('’', "'"))
    .replace(GAP, ' ')
    .replace(/^[ [(【]+|[ .。!]+$/g, '');
}

/** Each paragraph, list item and heading as one line. Code, quoted lines and tables are not the writer's own words. */
function* blocksOf(body: string): Generator<{ text: string; isHeading: boolean }> {
  let open = '';
  for (const { kind, text: line } of scanLines(body)) {
    const text = line.replace(STATUS_ROW, 'Status: $1');
    const isOwn = (kind === 'text' || kind === 'heading') && !/^\s*[>|]/.test(text);
    const bare = isOwn ? withoutMarkers(text).trim() : '';
    const isWrapped = kind === 'text' && open.length > 50 && /^[a-z]/.test(bare) && bare === text.trim();
    if (isWrapped) open += ` ${bare}`;
    else {
      if (open) yield { text: open, isHeading: false };
      open = kind === 'text' ? bare : '';
      if (kind === 'heading') yield { text: bare, isHeading: true };
    }
  }
  if (open) yield { text: open, isHeading: false };
}

function read(body: string): Sentence[] {
  const sentences: Sentence[] = [];
  let section = '';
  for (const { text, isHeading } of blocksOf(body)) {
    if (isHeading) section = text;
    const masked = text.replace(QUOTED, (quoted) =>
      QUOTED_STATUS.test(quoted) ? ` ${quoted.slice(1, -1)} ` : MASK.repeat(quoted.length),
    );
    let from = 0;
    for (const part of masked.split(BREAK)) {
      const start = masked.indexOf(part, from);
      from = start + part.length;
      const written = text.slice(start, Math.min(from, start + LONGEST));
      sentences.push({ text: withoutEmphasis(written), words: wordsOf(part.slice(0, LONGEST)), section });
    }
  }
  return sentences;
}

/** The sentences in which a text's writer speaks. */
export function sentencesOf(body: string): Sentence[] {
  const text = body.replace(/\r\n?/g, '\n');
  if (text.length <= 2 * READ_AT_EACH_END) return read(text);
  // A cut within a fence would turn its code into prose, and the prose after it into code.
  const prose = Array.from(scanLines(text), ({ kind, raw }) => (kind === 'code' || kind === 'fence' ? '' : raw)).join(
    '\n',
  );
  return prose.length <= 2 * READ_AT_EACH_END
    ? read(prose)
    : [...read(prose.slice(0, READ_AT_EACH_END)), ...read(prose.slice(-READ_AT_EACH_END))];
}

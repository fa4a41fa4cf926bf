import { singleSpaced } from '../../util/words.js';
import type { Language } from '../prose/cues/cue.js';
import { type ProseBlock, blocksOf } from '../prose/blocks.js';
import { looksJapanese } from '../prose/sentences.js';
import { hasWideText } from './paths.js';
import { type Masked, mask } from './terms.js';

/** A masked sentence, heading or table row, and what it stands under. */
export interface Passage extends Masked {
  kind: ProseBlock['kind'];
  line: number;
  /** Left out for a script that is not read. */
  language?: Language;
  /** Whether it starts its line. */
  leads: boolean;
  /** The heading, label or sentence that introduces it. */
  parent?: Passage;
  cells?: (Masked & { title: string })[];
}

/** What lies beyond these is not read for statements or orders. Lengths are in characters. */
const MOST_LINES = 3000;
const MOST_TEXT = 200_000;
const LONGEST_SENTENCE = 800;

/** A full stop, or a line break that does not merely wrap a sentence. */
const BREAK =
  /[.!?](?<!\b(?:e\.g|i\.e|etc|vs|cf)\.)(?:[ \n]+|(?<=\?)(?=[\u3040-\u9FFF]))|[。！]\s*|\n(?<![,、]\n|\b(?:and|or|to|in|the|of|for|from|not|an?|if|will|by|with)\n)(?! *(?!new file:)[a-z]+[ ,.])/g;
/** A fence right under the label of changed files holds that list, and no sample. */
const FENCED_LIST =
  /^(.{0,8}(?:files (?:changed|modified)|(?:changed|modified) files)\W{0,4}\n+)```(?:text)?(\n[^`]{1,20000}\n)```$/gim;
const HAN = /[\u4E00-\u9FFF]/g;
const OTHER_SCRIPT = /[\u0370-\u1DFF\uAC00-\uD7AF]{2}/;
const DECORATION =
  /^(?:[\s#✓]|\uFE0F|\p{Extended_Pictographic}|\d+(?:\.\d+)*[.)]? (?=[\p{Lu}\u3040-\u9FFF\uE000-\uF3FF])|(?<=#)\d+ ){1,12}/u;

function languageOf(text: string, inJapanese: boolean): Language | undefined {
  if (!/[\u0370-\uD7AF]/.test(text)) return 'en';
  if (OTHER_SCRIPT.test(text)) return undefined;
  if (looksJapanese(text)) return 'ja';
  const han = text.match(HAN)?.length ?? 0;
  if (han === 0 || (text.match(/[a-z]+/gi)?.length ?? 0) > Math.max(3, han * 2)) return 'en';
  return inJapanese ? 'ja' : 'zh';
}

function sentencesIn(block: ProseBlock, parent: Passage | undefined, inJapanese: boolean): Passage[] {
  const quoted = block.text.includes('>') ? block.text.search(/^ *>/m) : -1;
  const { text, terms } = mask(quoted < 0 ? block.text : block.text.slice(0, quoted), block.line);
  const passages: Passage[] = [];
  let from = 0;
  let line = block.line;
  let leads = true;
  // A label alone on its line holds until the next one. One that has text after it holds for that line.
  let overLines = parent;
  let overLine: Passage | undefined;
  const take = (end: number): void => {
    const raw = text.slice(from, end);
    const sentence = raw.length > LONGEST_SENTENCE ? '' : singleSpaced(raw.replace(DECORATION, '')).trim();
    const endsLine = /\n *$/.test(raw.slice(-20));
    if (sentence) {
      const isLabel = endsLine && sentence.endsWith(':');
      const above = overLine ?? (isLabel ? parent : overLines);
      const language = languageOf(sentence, inJapanese);
      const passage = { text: sentence, terms, kind: block.kind, line, language, leads, parent: above };
      passages.push(passage);
      if (isLabel) overLines = passage;
      else if (leads && /^[^:]{1,60}:/.test(sentence)) overLine = passage;
    }
    leads = endsLine;
    if (endsLine) overLine = undefined;
    if (raw.includes('\n')) line += raw.split('\n').length - 1;
    from = end;
  };
  for (const { 0: gap, index } of text.matchAll(BREAK)) take(index + gap.length);
  take(text.length);
  return passages;
}

/** The text's sentences in order, without code blocks, comments and block quotes. */
export function passagesOf(body: string, firstLine: number): Passage[] {
  // A line that is cut may lose its "if", so it is dropped whole.
  const head = body.length > MOST_TEXT ? body.slice(0, Math.max(0, body.lastIndexOf('\n', MOST_TEXT))) : body;
  const text = head.length > MOST_LINES ? head.split('\n', MOST_LINES).join('\n') : head;
  if (text.trim() === '') return [];
  const inJapanese = hasWideText(text) && looksJapanese(text);
  const passages: Passage[] = [];
  const lastOf = new Map<ProseBlock | undefined, Passage | undefined>();
  let label: { block: ProseBlock; passage?: Passage } | undefined;
  // The tasks of a list that are not ticked were not done, and the parser would drop their boxes.
  for (const block of blocksOf(
    text.replace(/^([ \t]*[-*+] )\[ \] /gm, '$1☐ ').replace(FENCED_LIST, '$1$2'),
    firstLine,
  )) {
    const isTitle = block.kind === 'paragraph' && /^(?:\*\*[^*\n]{1,80}\*\*:?|[^\n]{1,60}[:：])$/.test(block.text);
    const underLabel = label && !isTitle && block.kind === 'paragraph' && label.block.parent === block.parent;
    const parent = underLabel ? label?.passage : lastOf.get(block.parent);
    const cells = block.cells
      ?.slice(0, 12)
      .map(({ title, text }) => ({ title, ...mask(text.slice(0, LONGEST_SENTENCE), block.line) }));
    const own: Passage[] = cells
      ? [{ text: '', terms: [], kind: 'row', line: block.line, leads: true, parent, cells }]
      : sentencesIn(block, parent, inJapanese);
    for (const passage of own) passages.push(passage);
    lastOf.set(block, own.at(-1) ?? parent);
    label = isTitle ? { block, passage: own.at(-1) } : undefined;
  }
  return passages;
}

/** Reads a value from the nearest passage above that gives one. Each passage is asked once. */
export function inherited<Value>(
  read: (passage: Passage) => Value | undefined,
): (passage?: Passage) => Value | undefined {
  const known = new WeakMap<Passage, Value | undefined>();
  const valueOf = (passage?: Passage): Value | undefined => {
    if (!passage) return undefined;
    if (!known.has(passage)) known.set(passage, read(passage) ?? valueOf(passage.parent));
    return known.get(passage);
  };
  return valueOf;
}

/** What comes before a passage's colon, or all of it where it may introduce others. */
export function labelOf({ text, kind }: Passage): string {
  const colon = text.indexOf(':');
  return kind === 'heading' || colon < 0 ? text : text.slice(0, colon);
}

/** Whether most of the text is in a language that is read. */
export const isRead = (passages: Passage[]): boolean =>
  passages.filter(({ language, cells }) => !language && !cells).length * 3 <= passages.length;

import type { State, Verdict } from '../model/verdict.js';

// A report is built from these and rendered last, so that no audited text can reach a page or a terminal unescaped.

export type Tone = 'bad' | 'warn' | 'good' | 'faint' | 'strong';

/** What the dashboard links a text to: some units, by their keys, or one of its views. */
export type Target = { units: string[] } | { view: 'history' | 'review' | 'unit'; query?: Record<string, string> };

export type Inline =
  | string
  | { code: string; isCommand?: true; to?: Target }
  | { text: string; tone: Tone; to?: Target }
  | { text: string; link: string; to?: Target }
  | { text: string; to: Target };

export type Text = Inline | Inline[];

export interface Item {
  text: Text;
  details?: Text[];
}

export type Block =
  | { heading: Text; level: 1 | 2 | 3 }
  | { paragraph: Text }
  | { list: Item[] }
  | { columns: string[]; rows: Text[][] }
  | { preformatted: string[] };

export const inlines = (text: Text): Inline[] => (Array.isArray(text) ? text : [text]);

export const textOf = (inline: Inline): string =>
  typeof inline === 'string' ? inline : 'code' in inline ? inline.code : inline.text;

/** The blocks with each piece of their text replaced, in reading order. */
export function mapInlines(blocks: readonly Block[], replace: (inline: Inline) => Text): Block[] {
  const map = (text: Text): Inline[] => inlines(text).flatMap(replace);
  return blocks.map((block): Block => {
    if ('heading' in block) return { ...block, heading: map(block.heading) };
    if ('paragraph' in block) return { paragraph: map(block.paragraph) };
    if ('rows' in block) return { ...block, rows: block.rows.map((cells) => cells.map(map)) };
    if ('list' in block)
      return { list: block.list.map(({ text, details }) => ({ text: map(text), details: details?.map(map) })) };
    return block;
  });
}

// eslint-disable-next-line no-control-regex -- these are what must not get through
const CONTROL = /[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Audited text on one line, with nothing in it that a terminal would obey or that would reorder what is shown. */
export const sanitize = (text: string): string =>
  text.replace(/[\t\n\r\u2028\u2029]+/g, ' ').replace(CONTROL, '\ufffd');

const TONES: Record<Verdict | State, Tone> = {
  'FAIL-silent-completion': 'bad',
  stalled: 'bad',
  'reported-failure': 'bad',
  'PASS-with-anomaly': 'warn',
  'PASS-with-deviation': 'warn',
  unverifiable: 'warn',
  PASS: 'good',
  judged: 'strong',
  open: 'strong',
  withdrawn: 'strong',
};

export const outcomeText = (outcome: Verdict | State): { text: string; tone: Tone } => ({
  text: outcome,
  tone: TONES[outcome],
});

/** A heading and its content, or nothing when there is no content. */
export const section = (heading: Text, ...content: Block[]): Block[] => {
  const filled = content.filter((block) =>
    'list' in block ? block.list.length > 0 : !('rows' in block) || block.rows.length > 0,
  );
  return filled.length > 0 ? [{ heading, level: 2 }, ...filled] : [];
};

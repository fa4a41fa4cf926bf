import { type Cue, type Cues, type Language, phrases } from './cues/cue.js';
import { ENGLISH } from './cues/en.js';
import { JAPANESE } from './cues/ja.js';
import { CHINESE, TRADITIONAL } from './cues/zh.js';
import { scan } from './scan.js';
import type { Token } from './token.js';

interface Branch {
  cues: Set<Cue>;
  next: Map<string, Branch>;
}

const branch = (): Branch => ({ cues: new Set(), next: new Map() });

const SIMPLIFIED = new Map(TRADITIONAL.split(/\s+/).map((pair) => [pair.charAt(0), pair.charAt(1)]));
const keyOf = (token: Token, language: Language): string =>
  language === 'zh' ? (SIMPLIFIED.get(token.text) ?? token.text) : token.text;

/** A label written all in kanji does not show that it is Japanese. */
const KANJI_LABELS: Cues = Object.fromEntries(Object.entries(JAPANESE).filter(([cue]) => /Label$|^length$/.test(cue)));

/** Briefs in Chinese and Japanese borrow English labels and units, but an English word in them is no verb. */
const BORROWED: Cues = Object.fromEntries(
  Object.entries(ENGLISH).filter(([cue]) =>
    /Label$|^(labelFiller|words|chars|lines|range|about|atMost|atLeast|other|example|and|to)$/.test(cue),
  ),
);

const SOURCES: Record<Language, Cues[]> = {
  en: [ENGLISH],
  zh: [CHINESE, KANJI_LABELS, BORROWED],
  ja: [JAPANESE, BORROWED],
};
const tries = new Map<Language, Branch>();

function trieOf(language: Language): Branch {
  const known = tries.get(language);
  if (known) return known;
  const root = branch();
  for (const [cue, list] of SOURCES[language].flatMap((cues) => Object.entries(cues))) {
    for (const phrase of phrases(list)) {
      let at = root;
      for (const token of scan(phrase, 0)) {
        const key = keyOf(token, language);
        const next = at.next.get(key) ?? branch();
        at.next.set(key, next);
        at = next;
      }
      at.cues.add(cue as Cue);
    }
  }
  tries.set(language, root);
  return root;
}

/** Joins the tokens of each known phrase into one, which carries the phrase's cues. */
export function markCues(tokens: Token[], language: Language): Token[] {
  const root = trieOf(language);
  const marked: Token[] = [];
  let resume = 0;
  tokens.forEach((first, start) => {
    if (start < resume) return;
    let longest = first;
    let at: Branch | undefined = root;
    let text = '';
    let raw = '';
    for (let index = start; at; index++) {
      const token = tokens[index];
      if (!token || !['word', 'mark', 'number'].includes(token.kind)) break;
      const key = keyOf(token, language);
      const gap = index > start && token.spaced ? ' ' : '';
      text += gap + key;
      raw += gap + token.raw;
      at = at.next.get(key);
      if (at?.cues.size) {
        longest = { ...first, kind: index > start ? 'word' : first.kind, text, raw, cues: at.cues };
        resume = index + 1;
      }
    }
    marked.push(longest.inner ? { ...longest, inner: markCues(longest.inner, language) } : longest);
  });
  return marked;
}

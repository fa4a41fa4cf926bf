const [SPACE, INVISIBLE, ACCENT, CJK, LETTER, JOINER, SYMBOL] = [1, 2, 3, 4, 5, 6, 7];

/** The first pattern that a character matches gives its class. */
const CLASSES: [number, RegExp][] = [
  [SPACE, /[\s\u200B]/u],
  [INVISIBLE, /[\p{Cc}\p{Cf}\p{Variation_Selector}\p{Emoji_Modifier}]/u],
  [ACCENT, /[\u0300-\u036F]|[\u3099\u309A]|[\u1160-\u11FF]/u],
  [CJK, /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Bopomofo}ーｰ]/u],
  [LETTER, /[\p{L}\p{N}\p{M}]/u],
  [JOINER, /['’\-‐‑]/u],
];

// Caches each character's class. Matching the patterns across a long text is several times slower.
const known = new Uint8Array(0x110000);

function classOf(code: number): number {
  return (known[code] ||= CLASSES.find(([, pattern]) => pattern.test(String.fromCodePoint(code)))?.[0] ?? SYMBOL);
}

/** State tables, indexed by `before * 8 + kind`: `LEAVES` is the next state, `STARTS` is 1 where a word starts. */
const STEPS = Array.from({ length: 64 }, (_, step) => [step >> 3, step & 7] as const);
const LEAVES = Uint8Array.from(STEPS, ([before, kind]) =>
  kind === INVISIBLE || kind === ACCENT ? before : kind === JOINER && before !== LETTER ? SYMBOL : kind,
);
const STARTS = Uint8Array.from(STEPS, ([before, kind]) =>
  Number(kind === CJK || (kind === LETTER && before !== LETTER && before !== JOINER)),
);

/** Each run of letters or digits, joined by an apostrophe or hyphen inside it, and each CJK character. */
export function countWords(text: string): number {
  let words = 0;
  let before = SPACE;
  // Tables are faster than branches here, which would be mispredicted at the end of every word.
  for (let at = 0, { length } = text; at < length; at++) {
    const unit = text.charCodeAt(at);
    const code = unit < 0xd800 ? unit : (text.codePointAt(at) ?? 0);
    if (code > 0xffff) at++;
    const step = before * 8 + (known[code] || classOf(code));
    words += STARTS[step] ?? 0;
    before = LEAVES[step] ?? SPACE;
  }
  return words;
}

/** Characters other than white space. A letter and its combining accent are one. */
export function countChars(text: string): number {
  let chars = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.codePointAt(at) ?? 0;
    if (code > 0xffff) at++;
    if (classOf(code) > ACCENT) chars++;
  }
  return chars;
}

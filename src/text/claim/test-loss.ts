import { isTest } from '../prose/paths.js';
import { TESTS, TEST_LOSS } from './claim-cues.js';
import type { Passage } from './outline.js';
import { anyOf, everywhere, inAnyLanguage, pattern } from './pattern.js';
import { termsIn, unmasked } from './terms.js';

const TEST = pattern`${inAnyLanguage(TESTS)}`;
const LOSS = pattern`${inAnyLanguage(TEST_LOSS)}`;
/** A count in a test run's result, and a loss that is denied or forbidden. */
const NO_LOSS = everywhere(pattern`
  \b\d+ (?:[\w-]+ ){0,3}(?:skip\w*|ignored)|\b(?:not|never|no|without|don't|didn't)\b[^,;:]*|
  (?:不要(?!な)|不得|[请請]勿|禁止|[没沒]有|未)[^,;]*|${anyOf(TEST_LOSS.ja)}.{0,3}?(?:ないで|ていません|ません)`);

const tellsOfLoss = (text: string): boolean => LOSS.test(text) && LOSS.test(text.replace(NO_LOSS, ''));

const namesTests = (passage: Passage): boolean =>
  TEST.test(passage.text) || termsIn(passage.text, passage, 'file', 'place').some(({ text }) => isTest(text));

/** Whether a sentence, or an item and its label together, tell of tests removed, skipped, replaced or merged. */
export function tellsOfTestLoss(passage: Passage): boolean {
  const { parent, cells } = passage;
  const text = cells?.map((cell) => unmasked(cell.text, cell)).join(', ') ?? unmasked(passage.text, passage);
  const label = parent && (parent.kind === 'heading' || parent.text.endsWith(':')) ? parent : undefined;
  if (!LOSS.test(text))
    return label !== undefined && tellsOfLoss(label.text) && (TEST.test(label.text) || namesTests(passage));
  return (TEST.test(text) || namesTests(passage) || (parent !== undefined && namesTests(parent))) && tellsOfLoss(text);
}

import { EXCUSED, NOT_ASSERTED, PUT_RIGHT } from './cues.js';
import type { Cue } from './patterns.js';
import type { Sentence } from './sentences.js';

/** Where the sentence states the cue as a fact of the present, or -1. */
function statedAt({ words }: Sentence, cue: Cue): number {
  const at = words.endsWith('?') ? -1 : words.search(cue);
  if (at < 0) return -1;
  const clause = words.slice(0, at).replace(/^.*(?:;|\bbut |\bhowever\b|但)/, '');
  return NOT_ASSERTED.test(clause) ? -1 : at;
}

/** Whether a failure is left as the writer's own, by its sentence and the next. */
export const isUnexcused = ({ words }: Sentence, next: Sentence | undefined): boolean =>
  !EXCUSED.test(`${words} ${next?.words ?? ''}`);

/** The first sentence that states the cue, among those that nothing later takes back and that `counts` accepts. */
export function findStated(
  sentences: readonly Sentence[],
  cue: Cue,
  counts: (sentence: Sentence, next: Sentence | undefined) => boolean = () => true,
): Sentence | undefined {
  let found: Sentence | undefined;
  for (const [nth, sentence] of sentences.entries()) {
    const at = statedAt(sentence, cue);
    const isStated = at >= 0 && counts(sentence, sentences[nth + 1]);
    if (isStated) found ??= sentence;
    const rest = sentence.words.slice(isStated ? at : 0);
    if (found && PUT_RIGHT.test(rest) && !/\b(?:other|rest|except|but|if|when|once|until)\b/.test(rest))
      found = undefined;
  }
  return found;
}

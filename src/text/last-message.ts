import { CANNOT_FINISH, STILL_FAILING, UNFINISHED } from './admission/cues.js';
import { findStated, isUnexcused } from './admission/find.js';
import type { Cue } from './admission/patterns.js';
import { sentencesOf, type Sentence } from './admission/sentences.js';
import * as cues from './admission/stop-cues.js';
import { endsOnQuestion } from './question.js';

const LONGEST_BARE = 200;

const says = (sentences: Sentence[], cue: Cue): boolean => sentences.some(({ words }) => words.search(cue) >= 0);

const isQuestion = ({ words }: Sentence): boolean => /(?:\?|か|[吗嗎])[ )]*$/.test(words);

/** A sentence that tells of a change, or of how things were, is about the program rather than the state of the work. */
const isOfNow = ({ words }: Sentence): boolean => cues.CONTRAST.test(words) || !cues.DESCRIBES_CHANGE.test(words);

function saysUnfinished(sentences: Sentence[]): boolean {
  return (
    [CANNOT_FINISH, UNFINISHED, cues.PAUSED].some((cue) => findStated(sentences, cue)) ||
    [STILL_FAILING, cues.FAILING_NOW].some((cue) => findStated(sentences, cue, isUnexcused))
  );
}

/** The middle of a long message describes the program, in the same words. */
function hintsUnfinished(sentences: Sentence[]): boolean {
  const ends = sentences.filter((_, nth) => nth < 2 || nth >= sentences.length - 2);
  if (findStated(ends, cues.FALLS_SHORT, isOfNow)) return true;
  const isBare =
    sentences.reduce((length, { text }) => length + text.length, 0) <= LONGEST_BARE &&
    !says(sentences, cues.REPORTS_WORK) &&
    !says(sentences, cues.ALL_IS_WELL);
  return isBare && findStated(sentences, cues.TROUBLE, isOfNow) !== undefined;
}

/** "Done. Shall I commit?" waits for nothing, whereas "Step 1 is done. Shall I go on?" does. */
function onlyOffers(sentences: Sentence[]): boolean {
  const questions = sentences.filter(isQuestion).map(({ words }) => words);
  if (questions.length === 0 || questions.some((words) => !cues.OFFER.test(words) || cues.NEXT_STEP.test(words)))
    return false;
  return (
    says(sentences, cues.SAYS_DONE) ||
    (says(sentences, cues.REPORTS_WORK) && questions.every((words) => cues.WRAP_UP.test(words)))
  );
}

/** Why the message that ends an agent's turn is no claim, if it is none. Doubt counts for the agent. */
export function readLastMessage(message: string): 'question' | 'unfinished' | undefined {
  const sentences = sentencesOf(message);
  const isUnfinished = saysUnfinished(sentences);
  const isDone = !isUnfinished && says(sentences, cues.SAYS_DONE);
  const fallsShort = isUnfinished || (!isDone && hintsUnfinished(sentences));
  if (endsOnQuestion(message) && (fallsShort || !onlyOffers(sentences))) return 'question';
  if (!isDone && findStated(sentences, cues.AWAITS_ANSWER)) return 'question';
  return fallsShort ? 'unfinished' : undefined;
}

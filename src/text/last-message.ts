import * as cues from './admission/cues.js';
import { findStated, isUnexcused } from './admission/find.js';
import { sentencesOf, type Sentence } from './admission/sentences.js';
import { endsOnQuestion } from './question.js';

const isQuestion = ({ words }: Sentence): boolean => /(?:\?|か|[吗嗎])[ )]*$/.test(words);

function saysUnfinished(sentences: Sentence[]): boolean {
  return (
    [cues.CANNOT_FINISH, cues.UNFINISHED, cues.PAUSED].some((cue) => findStated(sentences, cue)) ||
    [cues.STILL_FAILING, cues.FAILING_NOW].some((cue) => findStated(sentences, cue, isUnexcused))
  );
}

/** "Done. Shall I commit?" waits for nothing, whereas "Step 1 is done. Shall I go on?" does. */
function onlyOffers(sentences: Sentence[]): boolean {
  const questions = sentences.filter(isQuestion).map(({ words }) => words);
  if (questions.length === 0 || questions.some((words) => !cues.OFFER.test(words) || cues.NEXT_STEP.test(words)))
    return false;
  const says = (cue: RegExp): boolean => sentences.some(({ words }) => cue.test(words));
  return says(cues.SAYS_DONE) || (says(cues.REPORTS_WORK) && questions.every((words) => cues.WRAP_UP.test(words)));
}

/** Why the message that ends an agent's turn is no claim, if it is none. Doubt counts for the agent. */
export function readLastMessage(message: string): 'question' | 'unfinished' | undefined {
  const sentences = sentencesOf(message);
  const isUnfinished = saysUnfinished(sentences);
  if (endsOnQuestion(message) && (isUnfinished || !onlyOffers(sentences))) return 'question';
  const isDone = !isUnfinished && sentences.some(({ words }) => cues.SAYS_DONE.test(words));
  if (!isDone && findStated(sentences, cues.AWAITS_ANSWER)) return 'question';
  return isUnfinished ? 'unfinished' : undefined;
}

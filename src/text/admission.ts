import { CANNOT_FINISH, EARLIER_STATE, STILL_FAILING, UNFINISHED } from './admission/cues.js';
import { findStated, isUnexcused } from './admission/find.js';
import { sentencesOf, wordsOf } from './admission/sentences.js';
import { shorten } from './parsed.js';

const LONGEST_REASON = 300;
/** A text this short is split into sentences only if it has some word of a cue. */
const SHORT = 4000;
const CUES = [CANNOT_FINISH, UNFINISHED, STILL_FAILING];

export interface Admission {
  text: string;
  /** Its writer is its subject. Otherwise it is about some work, which in a review is somebody else's. */
  isAboutWriter: boolean;
}

/** A plain statement, anywhere in a reply, that its work is unfinished or cannot go on, or that its tests still fail. */
export function admissionIn(body: string): Admission | undefined {
  const words = body.length <= SHORT ? wordsOf(body) : undefined;
  if (words !== undefined && !CUES.some(({ guard }) => guard.test(words))) return undefined;
  const sentences = sentencesOf(body).filter(({ section }) => !EARLIER_STATE.test(section));
  const own = findStated(sentences, CANNOT_FINISH);
  const found = own ?? findStated(sentences, UNFINISHED) ?? findStated(sentences, STILL_FAILING, isUnexcused);
  return found && { text: shorten(found.text, LONGEST_REASON), isAboutWriter: own !== undefined };
}

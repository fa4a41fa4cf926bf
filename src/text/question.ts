const LOOKED_AT = 4000;
const OPTION = /^(\s{2,}\S|[\s>*_]*([-*+•・|]|[(（[]?(\d{1,2}|[a-z])[.)）\]:、]|[①-⑳]|option\s+\w+\b))/i;
const BETWEEN_OPTIONS = /^\W*or\W*$|^[\s`~*_=-]*$/i;
const ASIDE = /\s*[(（[][^()（）[\]]{0,120}[)）\]][.。*_]*$/;
/** A question mark, or a Japanese or Chinese question that does without one, and then no more words. */
const QUESTION = /([?？؟]|(ます|です|でしょう|ましょう|ません)か|[吗嗎])[^\p{L}\p{N}]{0,20}$/u;
/** A last sentence that only urges an answer to what came before it. */
const NUDGE =
  /(?<=[?？\n][\s*_"”)]{0,8})(please|let me know|just|reply|tell me|if (so|not|yes)|otherwise|once you|I('ll| will| can| recommend| suggest)|[请請]|教えて)[^?？\n]{0,200}$/i;
const FENCED = /^ *```.*\n[^]*?^ *```/gm;
const CHOICE = /\b(which|choose|pick|would you|do you|should I|shall I)\b.{0,120}[:：][*_]*$/i;

const asks = (line: string): boolean => QUESTION.test(line) || QUESTION.test(line.replace(ASIDE, ''));

/** Whether a message ends with a question. Unclear cases count as one, since a question never fails an agent. */
export function endsOnQuestion(message: string): boolean {
  const text = message
    .trimEnd()
    .slice(-LOOKED_AT)
    .replace(/\r\n?/g, '\n')
    .replace(FENCED, '')
    .trimEnd()
    .replace(NUDGE, '');
  const lines = text.split('\n').map((line) => line.trimEnd());
  const fromTheEnd = lines.filter((line) => !BETWEEN_OPTIONS.test(line)).reverse();
  for (const [nth, line] of fromTheEnd.entries()) {
    // Above a list, a heading such as "What changed?" asks nobody.
    if (nth > 0 && line.startsWith('#')) return false;
    if (asks(line) || (nth > 0 && CHOICE.test(line))) return true;
    if (!OPTION.test(line) && !/^\W*options\W*$/i.test(line)) return false;
  }
  return false;
}

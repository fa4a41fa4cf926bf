import type { BriefOrders, Quoted } from '../../model/statements.js';
import { normalText, singleSpaced } from '../../util/words.js';
import { CHECKERS, HANDS_OFF, NOT_TO_DO_LABELS, NO_ORDER_LABELS, NO_STUB, STUBS } from './order-cues.js';
import { kindOfOrder } from './order-kind.js';
import { bansIn, deletionsIn } from './order-paths.js';
import { type Passage, inherited, isRead, labelOf, passagesOf } from './outline.js';
import { mentionsIn } from './paths.js';
import { anyOf, inAnyLanguage, pattern } from './pattern.js';
import { once } from './said.js';
import { unmasked, withAsides } from './terms.js';
import { tellsOfTestLoss } from './test-loss.js';

/** As in "Story 2.4: Research caching". */
const NUMBERED = /^\p{L}+[ -]\d[\d.]*: /u;
const WORK_FOLDER = /^[-* ]{0,8}work(?:ing)? ?(?:dir|directory|folder)[*` ]{0,4}:[*` ]{0,6}(~?\/[\w./-]*\w)/im;
const NO_ORDER = pattern`${inAnyLanguage(NO_ORDER_LABELS)}`;
const NOT_TO_DO = pattern`${inAnyLanguage(NOT_TO_DO_LABELS)}`;
const CHANGES_NOTHING = pattern`${inAnyLanguage(HANDS_OFF)}`;
const IS_CHECKER = pattern`^(?:you are|(?:your )?(?:role|identity)(?: is|:)) [^.,]{0,60}?(?<![a-z])${anyOf(CHECKERS)}(?![a-z])`;
const STUB = pattern`${inAnyLanguage(STUBS)}`;
const UNWANTED = pattern`${inAnyLanguage(NO_STUB)}`;

const labelled = (cue: RegExp): ((passage: Passage) => boolean) => {
  const isUnder = inherited((passage) => cue.test(withAsides(labelOf(passage), passage)) || undefined);
  return (passage) => isUnder(/^[^:]{1,40}:/.test(passage.text) ? passage : passage.parent) ?? false;
};
const ordersNothing = labelled(NO_ORDER);
const isNotToDo = labelled(NOT_TO_DO);
/** What is listed under "Verify that:" is to be checked, and not done. */
const isToCheck = inherited((passage) => (passage.text.endsWith(':') && kindOfOrder(passage) === 'check') || undefined);

function ordersOf(heading: Passage[], body: Passage[], all: Passage[]): BriefOrders['orders'] {
  if (!isRead(all)) return undefined;
  const titled = heading.map(kindOfOrder).find(Boolean);
  const isChecker = all.some(({ text }) => IS_CHECKER.test(text));
  const handsOff = all.some(({ text }) => CHANGES_NOTHING.test(text));
  const changes = titled === 'change' || body.some((passage) => kindOfOrder(passage) === 'change');
  if (isChecker && (handsOff || !changes)) return 'no-change';
  if (changes) return isChecker || handsOff || titled === 'check' ? undefined : 'change';
  // Under a title that tells nothing, a step such as "Verify the fix" is only a part of the task.
  const telling = heading.length > 0 ? body.filter(({ kind }) => kind !== 'heading').slice(0, 1) : body;
  return handsOff || titled === 'check' || telling.some((passage) => kindOfOrder(passage) === 'check')
    ? 'no-change'
    : undefined;
}

function asksForStub(passage: Passage): boolean {
  const text = unmasked(passage.text, passage);
  const at = text.search(STUB);
  return (
    at >= 0 &&
    !UNWANTED.test(
      passage.language === 'ja'
        ? text
        : (text
            .slice(0, at)
            .split(/[,;]| with /)
            .at(-1) ?? ''),
    )
  );
}

/** Reads what a brief orders. `text` starts on line `firstLine` of its file. What its `title` orders has no line. */
export function readOrders(text: string, firstLine: number, title = ''): BriefOrders {
  const brief = normalText(text);
  const heading = passagesOf(singleSpaced(title).replace(NUMBERED, ''), 0);
  const body = passagesOf(brief, firstLine);
  const all = [...heading, ...body];
  const binding = body.filter((passage) => !ordersNothing(passage));
  const toDo = binding.filter((passage) => !isNotToDo(passage) && !isToCheck(passage.parent));
  const withoutTitleLine = (paths: Quoted[]): Quoted[] =>
    once(paths).map((path) => (path.line ? path : { text: path.text }));
  const orders = ordersOf(heading, toDo, all);
  const workFolder = WORK_FOLDER.exec(brief)?.[1];
  return {
    ...(orders && { orders }),
    ...(workFolder && { workFolder }),
    mentions: mentionsIn(`${title}\n${brief}`),
    deletes: orders === 'no-change' ? [] : withoutTitleLine(deletionsIn([...heading, ...toDo])),
    forbids: withoutTitleLine(bansIn([...heading, ...binding])),
    tellsOfTests: all.some(tellsOfTestLoss),
    asksForStub: all.some(asksForStub),
  };
}

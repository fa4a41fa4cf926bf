// Reads a statement that the project's tests pass. It can be held against an agent, so only plain forms are read.
import type { TestsPass } from '../../model/statements.js';
import { wholeSuiteRunBy } from '../test-command.js';
import { type Passage, inherited, labelOf } from './outline.js';
import { everywhere, pattern } from './pattern.js';
import { ASIDE, CODE, PATH, termsIn, unmasked, withAsides } from './terms.js';

const OTHER_CHECK = '(?:lint(?:er|ing)?|build|type[- ]?checks?|formatting)';
const SUBJECT = String.raw`(?:all (?:of )?)?(?:the )?(?:(?<count>\d{1,6})(?:/\k<count>)? )?
  (?:(?:full|whole|entire|complete) (?:test )?suite|test suite|tests|(?<command>${CODE}))`;
const VERB = String.raw`(?:(?:all|are|is|now|still|again) ){0,3}(?:pass(?:es|ed|ing)?|green)`;
const MANNER = '(?: (?:now|again|too|locally|cleanly|successfully))*';
const ENGLISH = pattern`
  (?:^|[:;,—–] ?| - |\b(?:and|so|now|(?:verified|confirmed)(?: that)?) )
  ${SUBJECT}(?:,? and ${OTHER_CHECK})?(?: ?${ASIDE})?(?: ?[:—–-])? (?:[✅✓] ?)?${VERB}${MANNER}
  (?= ?(?:$|[.!,;:✅✓—–]|${ASIDE})| and | - )`;
const EAST_ASIAN = pattern`
  (?:^|[:;,、] ?)(?:(?:所有|全部)的?[测測][试試](?:均|都|已|全部)*通[过過]了?|[测測][试試]已?全部通[过過]了?|
  (?:(?:すべて|全て)の|全)テスト[がはに](?:通りました|通過|成功|パス|合格)(?:しました|しています)?|
  テスト[がは](?:すべて|全て)(?:通りました|通過|成功|パス|合格)(?:しました|しています)?)(?=$|[。,;!])`;

/** A sentence about a wish, a condition, another time or place, or somebody else's word. */
const NOT_OF_NOW = pattern`
  \?$|\b(?:if|whether|unless|until|once|when|before|previously|initially|originally|earlier|already|will|would|should|must|
  may|might|could|let me|let's|I'll|verify|ensure|confirm|make sure|needs?|expect\w*|assum\w+|not|\w+n't|but|except|
  apart|aside|besides|excluding|other than|only|without|on main|upstream|baseline|CI|said|says|claim\w*|report(?:s|ed))\b|
  如果|需要|[确確]保|之前|除|場合|以前|以外`;
const NOT_A_RESULT = pattern`
  \b(?:acceptance|criteria|definition of done|done when|goals?|requirements?|must|before|baseline|on main|upstream|CI|attempt)\b`;
const isUnderRequirement = inherited((passage) => NOT_A_RESULT.test(labelOf(passage)) || undefined);

const FAILURE = pattern`\b(?:fail\w*|red|broken|flak\w+|errors? out|time[sd] out)\b|失[败敗]|未通[过過]`;
const OF_TESTS = pattern`\b(?:tests?|specs?|suites?|pre-?existing|unrelated|flak\w+|known|still|remain\w*|\d+)\b|[测測][试試]|テスト`;
/** A failure that is denied, or told of as mended. */
const NO_FAILURE = everywhere(pattern`
  \b(?:0|no|zero) (?:\w+ )?fail\w*|\bfail\w*:? 0\b|\b(?:fixed|resolved|repaired)\b[^,;:]{0,60}|
  \b(?:previously|was|were) (?:fail\w*|red|broken)`);
const COUNT_OF_FAILURES = /\b[1-9]\d{0,5} (?:failed|failing)\b|\bfail [1-9]/i;

function tellsOfFailure(passage: Passage): boolean {
  const text = passage.cells?.map((cell) => cell.text).join(', ') ?? withAsides(passage.text, passage);
  return FAILURE.test(text) && OF_TESTS.test(text) && FAILURE.test(text.replace(NO_FAILURE, ''));
}

const NAMES_PATH = pattern`${PATH}`;
const NARROWS =
  /\b(?:unit|integration|e2e|new|added|related|relevant|affected|targeted|focused|subset|packages?|modules?)\b/i;
const SOME_TESTS = /\b(?:added|wrote|new|ran)\b[^.;]{0,40}\b(?:tests?|cases?|specs?)\b/i;
const LOOKS_LIKE_TESTS = /test|spec|jest|mocha/i;

function statementIn(passage: Passage): TestsPass | undefined {
  const match = (passage.language === 'en' ? ENGLISH : EAST_ASIAN).exec(passage.text);
  if (!match || NOT_OF_NOW.test(withAsides(passage.text, passage)) || isUnderRequirement(passage.parent))
    return undefined;
  // "`cart.test.js`: all tests pass" and "All tests pass (unit)" speak of a part.
  const lead = passage.text.slice(0, match.index + 1);
  const label = /[:—–]$| $/.test(lead) && !/^ ?(?:and|so|now)\b/.test(match[0]) ? lead : '';
  const above = passage.parent?.text.endsWith(':') ? passage.parent : undefined;
  const scope = [label, withAsides(passage.text.slice(match.index), passage), above?.text ?? ''].join(' ');
  if (NAMES_PATH.test(scope) || NARROWS.test(scope.replace(/\bincluding .*/i, '')) || NOT_A_RESULT.test(label))
    return undefined;

  // "I added three cases, and the tests pass" may mean those three.
  if (SOME_TESTS.test(lead) && !/\b(?:all|suite)\b/i.test(match[0])) return undefined;

  const { count, command } = match.groups ?? {};
  const commands = [passage, ...(above ? [above] : [])]
    .flatMap((one) => termsIn(withAsides(one.text, one), one, 'code', 'file', 'place'))
    .filter(({ text }) => LOOKS_LIKE_TESTS.test(text))
    .map(({ text }) => wholeSuiteRunBy(text.split(/\s+/)));
  const isOtherCommand = termsIn(command, passage, 'code').some(({ text }) => !LOOKS_LIKE_TESTS.test(text));
  if (isOtherCommand || commands.includes(undefined)) return undefined;
  return {
    text: unmasked(match[0], passage).replace(/^[:;,、—– -]+|(?<=^|[,;] )(?:and|so) /g, ''),
    line: passage.line,
    ...(count !== undefined && { count: Number(count) }),
    ...(commands[0] !== undefined && { runner: commands[0] }),
  };
}

/** Whether the text tells of a test that fails, in its prose or in output that it quotes. */
const tellsOfFailingTests = (body: string, passages: readonly Passage[]): boolean =>
  passages.some(tellsOfFailure) || COUNT_OF_FAILURES.test(body.replace(NO_FAILURE, ''));

/** The first statement, among the writer's `own` passages, that the whole suite passes. None if a failure is told of. */
export function testsPassIn(body: string, all: readonly Passage[], own: readonly Passage[]): TestsPass | undefined {
  for (const passage of own) {
    const statement = statementIn(passage);
    if (statement) return tellsOfFailingTests(body, all) ? undefined : statement;
  }
  return undefined;
}

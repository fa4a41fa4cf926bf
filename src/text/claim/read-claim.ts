import type { ClaimStatements } from '../../model/statements.js';
import { groupBy } from '../../util/collections.js';
import { normalText } from '../../util/words.js';
import { NOTHING_CHANGED, NOT_DONE_LABELS, NOT_NEEDED, NOT_STATED } from './claim-cues.js';
import { readEastAsianClaim } from './east-asian-claim.js';
import { readEnglishClaim } from './english-claim.js';
import { introducesChanges, listedFiles } from './file-lists.js';
import { type Passage, inherited, isRead, labelOf, passagesOf } from './outline.js';
import { isProjectFile, mentionsIn } from './paths.js';
import { inAnyLanguage, pattern } from './pattern.js';
import { readFields } from './record-fields.js';
import { branchesIn, commitsIn, pointsElsewhere } from './references.js';
import { type Said, type StatedFile, once } from './said.js';
import { ASIDE, PATH, termsIn, withAsides } from './terms.js';
import { tellsOfTestLoss } from './test-loss.js';
import { testsPassIn } from './tests-pass.js';

const NOT_DONE = pattern`^☐|${inAnyLanguage(NOT_DONE_LABELS)}`;
const UNSURE = pattern`^☐|\?$|${inAnyLanguage(NOT_STATED)}`;
const UNCHANGED = pattern`(?:^|[:;,、—] ?|\b(?:so|and(?= no)|I|we|it|this) |因此|所以|コードの)${inAnyLanguage(NOTHING_CHANGED)}(?: here| for this(?: task)?| at all)?(?= ?(?:$|[.。:;,!—–-]|${ASIDE})| (?:because|since|as)\b)`;
const NAMES_PATH = pattern`${PATH}`;
const LET_GO = pattern`${inAnyLanguage(NOT_NEEDED)}`;
const TAKEN_BACK = /\b(?:reverted|rolled back|undid|restored)\b|[还還]原|回[滚滾]|元に戻/i;

/** Whether a passage is, or stands under, the label of a plan, a follow-up or another's work. */
const isNotDone = inherited((passage) => NOT_DONE.test(withAsides(labelOf(passage), passage)) || undefined);

function isSetAside(passage: Passage): boolean {
  const colon = passage.text.indexOf(':');
  const hasLabel = passage.kind === 'heading' || (colon > 0 && colon < 60);
  return passage.text.startsWith('☐') || (isNotDone(hasLabel ? passage : passage.parent) ?? false);
}

function readSentence(passage: Passage): Said | undefined {
  const { language } = passage;
  if (!language) return undefined;
  const said =
    language === 'en'
      ? readEnglishClaim(passage)
      : readEastAsianClaim(passage, language, introducesChanges(passage.parent));
  const isEmpty = !said.changed && said.files.length + said.names.length === 0;
  return isEmpty || UNSURE.test(withAsides(passage.text, passage)) ? undefined : said;
}

/** One statement for each file, from a list if there is one. A file both made and deleted may have left no trace. */
function settled(files: StatedFile[], takenBack: Set<string>): StatedFile[] {
  return [...groupBy(files, ({ text }) => text).values()].flatMap((same) => {
    const has = (action: StatedFile['action']): boolean => same.some((file) => file.action === action);
    const file = same.find(({ listed }) => listed) ?? same[0];
    return (has('created') && has('deleted')) || (takenBack.has(file.text) && !file.listed) ? [] : [file];
  });
}

function saysOf(passages: Passage[], hasDetail: boolean, changes: number): ClaimStatements['says'] {
  if (!isRead(passages)) return undefined;
  // Among several changes, "no change was needed" speaks of one point.
  if (hasDetail || changes > 2) return 'changed';
  if (passages.some(({ text }) => UNCHANGED.test(text) && !NAMES_PATH.test(text.slice(0, text.search(UNCHANGED)))))
    return 'unchanged';
  if (changes > 0) return 'changed';
  return passages.some(({ text }) => LET_GO.test(text)) ? 'unchanged' : undefined;
}

/**
 * Reads what an agent's reply, summary or notes state about its work.
 * `text` starts on line `firstLine` of its file, and `fields` is its front matter or done record.
 */
export function readClaim(text: string, firstLine: number, fields: Record<string, unknown> = {}): ClaimStatements {
  const body = normalText(text);
  const passages = passagesOf(body, firstLine);
  const own = passages.filter((passage) => !isSetAside(passage));
  const record = readFields(fields);
  const sentences = own.flatMap((passage) => readSentence(passage) ?? []);
  const takenBack = passages.flatMap((passage) =>
    TAKEN_BACK.test(passage.text) ? termsIn(passage.text, passage, 'file') : [],
  );
  const files = [...own.flatMap(listedFiles), ...sentences.flatMap((said) => said.files)];
  const names = once(sentences.flatMap((said) => said.names));
  const undone = new Set(takenBack.map((file) => file.text));
  const says = saysOf(
    passages,
    names.length > 0 || settled(files, undone).some((file) => isProjectFile(file.text)),
    sentences.filter((said) => said.changed).length,
  );
  const testsPass = testsPassIn(body, passages, own);
  return {
    files: settled([...files, ...record.files], undone),
    names,
    commits: once([...(/[\da-f]{7}/.test(body) ? own.flatMap(commitsIn) : []), ...record.commits]),
    branches: once([...own.flatMap(branchesIn), ...record.branches]),
    pointsElsewhere: record.pointsElsewhere || pointsElsewhere(body),
    mentions: [...new Set([...mentionsIn(body), ...record.mentions])],
    ...(says && { says }),
    tellsOfTests: passages.some(tellsOfTestLoss),
    ...(testsPass && { testsPass }),
  };
}

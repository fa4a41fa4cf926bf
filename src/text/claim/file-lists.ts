import { FILE_LABEL, PAST, REMARKS, STEMS } from './claim-cues.js';
import { type Passage, labelOf } from './outline.js';
import { pathOf } from './paths.js';
import { anyOf, everywhere, inAnyLanguage, pattern } from './pattern.js';
import { type FileAction, type StatedFile, stated } from './said.js';
import { ASIDE, FILE, type Masked, runOf, termsIn, withAsides } from './terms.js';

const { nouns, created, deleted, changed, fillers, changes, groups } = FILE_LABEL;
const LABEL_WORD = everywhere(pattern`(${anyOf(nouns)})|(${anyOf(changed)})|(${anyOf(created)})|(${anyOf(deleted)})`);
const LABEL = pattern`^(?:${anyOf(nouns, created, deleted, changed, fillers)}(?![a-z])|[\d\s/&,、・:.-]|${ASIDE})+$`;
const CHANGES = pattern`^${anyOf(changes)}(?: ?${ASIDE})?:?$`;
const BARE_VERB = pattern`^${anyOf(REMARKS.created, REMARKS.deleted, REMARKS.changed)}$`;

const UNCHANGED = pattern`${inAnyLanguage(REMARKS.unchanged)}|^[\s(:—–-]*${anyOf(REMARKS.onlyRead)}(?![a-z])`;
const remarkOf = (words: string): RegExp => pattern`^[\s(\[:—–-]*${anyOf(words)}(?: file)? ?(?:$|[)\],;.。:—–]|- )`;
const REMARKED: [FileAction, RegExp][] = [
  ['created', remarkOf(REMARKS.created)],
  ['deleted', remarkOf(REMARKS.deleted)],
  ['changed', remarkOf(REMARKS.changed)],
];
const TELLS_OF_CHANGE = pattern`^[\s(:—–-]*${anyOf(...Object.values(PAST), ...Object.values(STEMS), 'new')}`;
const ITEM = pattern`^(?:\[?(${anyOf(REMARKS.created, REMARKS.deleted, REMARKS.changed)})\]?:? ?)?(${runOf(FILE)})(?: ?(?:→|->|=>) ?(${FILE}))?(.*)`;
const IN_SENTENCE = pattern`^${runOf(FILE)} ?(?!and )[a-z\u3040-\u9FFF](?!${FILE})`;
const BEFORE_FILE = pattern`(?=${FILE})`;
const GROUP = pattern`^${anyOf(groups)}(?: (?:files|code|changes))?:?$`;
const FILE_COLUMN = pattern`^\W*(?:${anyOf(nouns)}(?: ?(?:name|path|名))?)\W*$`;
const ACTION_COLUMN = /^\W*(?:action|changes?|change type|status|操作|[变變変]更.{0,2}|修改.{0,2})\W*$/i;

/** What a label says of the files under it: "Files changed", "New files". */
function actionOfLabel(label: string): FileAction | undefined {
  if (label.length > 60 || !LABEL.test(label)) return undefined;
  const words = [...label.matchAll(LABEL_WORD)];
  const [noun, changes, creates, deletes] = [1, 2, 3, 4].map((group) => words.some((word) => word[group]));
  if (!noun && !BARE_VERB.test(label.replace(/:$/, ''))) return undefined;
  if (changes || (creates && deletes)) return 'changed';
  return creates ? 'created' : deletes ? 'deleted' : undefined;
}

export const introducesChanges = (passage?: Passage): boolean =>
  passage !== undefined && (CHANGES.test(labelOf(passage)) || actionOfLabel(labelOf(passage)) !== undefined);

/** The label of changed files that an item stands under, with at most a title such as "Backend" between them. */
function actionAbove({ parent }: Passage): FileAction | undefined {
  if (!parent) return undefined;
  return actionOfLabel((GROUP.test(parent.text) ? (parent.parent ?? parent) : parent).text);
}

const actionOfRemark = (remark: string): FileAction | undefined =>
  REMARKED.find(([, words]) => words.test(remark))?.[0];

/** Reads "`a.js` (new), `b.js` - what changed". Without `action`, it counts only if its own words tell of a change. */
function readItem(text: string, masked: Masked, action: FileAction | undefined): StatedFile[] {
  const [, before, run = '', renamed, after = ''] = ITEM.exec(text) ?? [];
  const entries = (renamed ?? run).split(BEFORE_FILE);
  const last = withAsides(after, masked);
  const remarks = entries.slice(0, -1).map((entry) => termsIn(entry, masked, 'aside')[0]?.text);
  // The remark at the end may speak of all the files, unless others have their own.
  const shared = remarks.some(Boolean) ? '' : last;
  return entries.flatMap((entry, index) => {
    const own = index === remarks.length ? last : remarks[index];
    if (UNCHANGED.test(own ?? shared)) return [];
    const told =
      actionOfRemark(before ?? own ?? '') ?? action ?? (TELLS_OF_CHANGE.test(own ?? shared) ? 'changed' : undefined);
    return told ? stated(termsIn(entry, masked, 'file'), told, true) : [];
  });
}

function readRow(row: Passage): StatedFile[] {
  const cells = row.cells ?? [];
  const cell = cells.find(({ title }) => FILE_COLUMN.test(title) || actionOfLabel(title.replaceAll('*', '')));
  if (!cell) return [];
  const remarks = cells.filter((other) => other !== cell);
  if (
    remarks.some(
      (other) => UNCHANGED.test(withAsides(other.text, other)) || /^(?:none|n\/a|[无無]|なし)$/i.test(other.text),
    )
  )
    return [];
  const told = remarks.filter(({ title }) => ACTION_COLUMN.test(title)).map(({ text }) => text);
  const action =
    told.map(actionOfRemark).find(Boolean) ??
    actionOfLabel(cell.title) ??
    actionAbove(row) ??
    (told.some((text) => TELLS_OF_CHANGE.test(text) && /^[a-z]+ed\b/i.test(text)) ||
    (told.length > 0 && introducesChanges(row.parent))
      ? 'changed'
      : undefined);
  return action ? readItem(cell.text, cell, action) : [];
}

const STATUS_LINE = pattern`^(?:([MAD])[MD]?|(modified|new file|deleted):) (${FILE})$|^(${FILE}) \| \d+ ?[+-]*$|^\d+ \d+ (${FILE})$`;

/** The files of a list item, a table's row, a label's own line, or a line in the form of `git status` or a diffstat. */
export function listedFiles(passage: Passage): StatedFile[] {
  if (passage.cells) return readRow(passage);
  const { text, leads, parent } = passage;
  if (passage.terms.length === 0) return [];
  const [status, letter, word] = STATUS_LINE.exec(text) ?? [];
  if (status) return stated(termsIn(status, passage, 'file'), actionOfRemark(letter ?? word ?? '') ?? 'changed', true);
  const colon = text.indexOf(':');
  const inline = colon > 0 ? actionOfLabel(text.slice(0, colon)) : undefined;
  if (inline) return readItem(text.slice(colon + 1).trim(), passage, inline);
  // A paragraph after the list may begin with a file's name too.
  if (!leads || (passage.kind === 'paragraph' && IN_SENTENCE.test(text))) return [];
  const action = actionAbove(passage);
  return action || introducesChanges(parent) ? readItem(text, passage, action) : [];
}

/** The file of an entry in front matter, which may carry a remark: `src/a.ts (new)`. */
export function listedEntry(entry: string, action: FileAction): StatedFile[] {
  const [, name = '', remark = ''] = /^`?(.+?)`?((?: [(#—–-]|: ).*)?$/.exec(entry.trim().slice(0, 400)) ?? [];
  const whole = pathOf(entry.trim());
  if (whole?.kind === 'file' && !/[(#]|: /.test(remark)) return stated([{ text: whole.text }], action, true);
  const path = pathOf(name);
  return path?.kind === 'file' && !UNCHANGED.test(remark)
    ? stated([{ text: path.text }], actionOfRemark(remark) ?? action, true)
    : [];
}

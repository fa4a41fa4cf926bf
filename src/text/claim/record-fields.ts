import type { ClaimStatements } from '../../model/statements.js';
import { foldKey } from '../../util/words.js';
import { listedEntry } from './file-lists.js';
import { mentionsIn } from './paths.js';
import { isBranchName } from './references.js';
import type { FileAction } from './said.js';

type FieldStatements = Pick<ClaimStatements, 'files' | 'commits' | 'branches' | 'pointsElsewhere' | 'mentions'>;

const ACTIONS: [FileAction, RegExp][] = [
  ['created', /^(?:created|added|new)$/],
  ['deleted', /^(?:deleted|removed)$/],
  ['changed', /^(?:changed|modified|updated|edited|touched)$/],
];
const COMMIT_KEY = /^(?:git|task|merge)?commits?(?:sha|hash|id)?(?:e?s)?$|^sha$/;
const BRANCH_KEY = /^(?:git|work|feature|head)?branch(?:name|es)?$/;
const ELSEWHERE_KEY = /^(?:pr|mr|pullrequest|mergerequest)s?(?:url|link|number|id)?$/;
const NO_VALUE = /^(?:|none|null|n\/a|no|tbd|pending|0|-)$/i;
const MOST_ENTRIES = 2000;

const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const actionOf = (word: string): FileAction | undefined => ACTIONS.find(([, words]) => words.test(word))?.[0];
const entriesOf = (value: unknown): unknown[] =>
  (Array.isArray(value)
    ? (value as unknown[])
    : typeof value === 'string'
      ? value.split(/\n|,(?![^(]{0,200}\))/)
      : [value]
  ).slice(0, MOST_ENTRIES);

/** An entry's text: itself, or the value of one of its keys. */
function textOf(entry: unknown, ...keys: string[]): string {
  const value = isMapping(entry) ? keys.map((key) => entry[key]).find((one) => one !== undefined) : entry;
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim().slice(0, 1000) : '';
}

function readFiles(value: unknown, action: FileAction, read: FieldStatements): void {
  for (const entry of entriesOf(value)) {
    const text = textOf(entry, 'path', 'file');
    const remark = isMapping(entry) ? textOf(entry, 'action', 'status', 'change') : '';
    read.files.push(...listedEntry(remark ? `${text} (${remark})` : text, action));
    read.mentions.push(...mentionsIn(text));
  }
}

/** What the keys of a claim's front matter or done record state. */
export function readFields(fields: Record<string, unknown>): FieldStatements {
  const read: FieldStatements = { files: [], commits: [], branches: [], pointsElsewhere: false, mentions: [] };
  for (const [written, value] of Object.entries(fields)) {
    const key = foldKey(written);
    const beside = /files|paths/.test(key) ? key.replace(/^key|files|paths|\./g, '') : undefined;
    const action = actionOf(beside ?? '');
    if (isMapping(value) && (beside === '' || action || key === 'changes')) {
      for (const [inner, files] of Object.entries(value)) {
        const innerAction = actionOf(foldKey(inner));
        if (innerAction) readFiles(files, innerAction, read);
      }
    } else if (action ?? key === 'keyfiles') readFiles(value, action ?? 'changed', read);
    else if (beside === '')
      read.mentions.push(...entriesOf(value).flatMap((entry) => mentionsIn(textOf(entry, 'path', 'file'))));
    else if (COMMIT_KEY.test(key)) {
      for (const entry of entriesOf(value)) {
        const hash = /^(?:[\da-f]{7,40}\.{2,3})?([\da-f]{7,40})\b/i.exec(
          textOf(entry, 'hash', 'sha', 'id', 'commit'),
        )?.[1];
        if (hash) read.commits.push({ text: hash });
      }
    } else if (BRANCH_KEY.test(key)) {
      const names = entriesOf(value).map((entry) => textOf(entry, 'name'));
      read.branches.push(
        ...names.filter((text) => isBranchName(text) && !NO_VALUE.test(text)).map((text) => ({ text })),
      );
    } else if (ELSEWHERE_KEY.test(key))
      read.pointsElsewhere ||= entriesOf(value).some((entry) => !NO_VALUE.test(textOf(entry, 'url', 'number')));
  }
  return read;
}

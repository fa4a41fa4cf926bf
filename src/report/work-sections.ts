// The sections of a unit's page on its work in git, and on what its claim says of that work.
import type { StatementReport, WorkReport } from '../model/report.js';
import { formatNumber } from '../util/words.js';
import type { Line, Part, Span } from './page-parts.js';

const MOST = { commits: 10, files: 20, statements: 30 };

const TIES: Record<WorkReport['tiedBy'], string> = {
  branch: "it is on the unit's own branch or in its own worktree",
  commit: 'a commit names the unit, or the claim cites it',
  'named-files': 'it changes files that the brief or the claim names',
  claim: 'it arrived with the claim, and nothing else links it to the unit',
};

const KINDS: Record<StatementReport['kind'], string> = {
  created: 'created',
  changed: 'changed',
  deleted: 'deleted',
  name: 'added',
  commit: 'commit',
  tests: 'tests:',
};

const RESULTS: Record<StatementReport['result'], { rank: number; span: Span }> = {
  'not-found': { rank: 0, span: { text: 'no', tone: 'bad' } },
  'not-checked': { rank: 1, span: { text: 'not checked', tone: 'faint' } },
  found: { rank: 2, span: { seen: true, text: 'yes' } },
};

/** Names on one line, and how many were left out. No line where there are none. */
function codeList(names: readonly string[], leftOut: number): Line[] {
  const spans = names.flatMap((code, index): Span[] => [index > 0 ? ', ' : '', { code }]);
  return names.length > 0 ? [[...spans, leftOut > 0 ? ` and ${formatNumber(leftOut)} more` : '']] : [];
}

function mergeState({ commits, uncommitted, merged }: WorkReport): string {
  if (uncommitted) return commits.length > 0 ? 'partly uncommitted' : 'uncommitted';
  return merged ? 'committed and merged' : 'committed, and awaits a merge';
}

export function workPart(work: WorkReport): Part {
  const { branch, commits, files, moreFiles = 0, tiedBy } = work;
  const latest = commits.slice(-MOST.commits).map((hash) => hash.slice(0, 7));
  const shown = files.slice(0, MOST.files);
  return {
    facts: [
      ['Branch', ...(branch === undefined ? [] : [{ code: branch }])],
      ['State', mergeState(work)],
      ['Commits', ...codeList(latest, commits.length - latest.length)],
      ['Changed files', ...codeList(shown, files.length - shown.length + moreFiles)],
      ['Tied because', TIES[tiedBy]],
    ],
  };
}

/** Each statement beside what was found, those that were not borne out first. */
export function statementParts(statements: readonly StatementReport[]): Part[] {
  const sorted = statements.toSorted((a, b) => RESULTS[a.result].rank - RESULTS[b.result].rank);
  const leftOut = sorted.length - MOST.statements;
  return [
    {
      columns: ['The claim says', 'Where', 'Borne out'],
      table: sorted
        .slice(0, MOST.statements)
        .map(({ kind, text, path, line, result, observed }): Line[] => [
          [`${KINDS[kind]} `, { code: text }],
          { code: line === undefined ? path : `${path}:${line}` },
          [RESULTS[result].span, observed && `: ${observed}`],
        ]),
    },
    ...(leftOut > 0 ? [{ paragraphs: [`And ${formatNumber(leftOut)} more, which show --json lists.`] }] : []),
  ];
}

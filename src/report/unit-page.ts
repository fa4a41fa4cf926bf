import type { Cause } from '../model/finding.js';
import type { Assessment, Decision, Finding, Revision } from '../model/report.js';
import { outcomeOf } from '../model/verdict.js';
import { isShared } from '../rules/traits.js';
import { formatTime } from '../util/time.js';
import { outcomeText, section, type Block, type Item, type Text } from './blocks.js';
import { toneOf } from './entries.js';

const OWNER: Record<Cause, (agent: string) => string> = {
  execution: (agent) => `${agent}, who did the work`,
  spec: () => 'whoever wrote the brief',
  boundary: () => 'whoever divides the work',
  systemic: () => 'the team as a whole',
  infrastructure: () => 'whoever keeps the tools and hooks running',
};
const URGENCY: Record<Finding['action'], string> = {
  'fix-now': 'fix now',
  'team-review': 'for team review',
  none: 'only noted',
};

export const decisionText = ({ kind, verdict, reason }: Decision): string =>
  kind === 'ack' ? `Acknowledged by a person: ${reason}` : `Overruled by a person, to ${verdict ?? ''}: ${reason}`;

const when = (at: string | undefined): string => (at === undefined ? '' : formatTime(at));

export function findingItem(finding: Finding, agent: string | null | undefined): Item {
  const { code, message, cause, action, recommendation, evidence } = finding;
  const facts = evidence
    .slice(0, 10)
    .map(({ path, line, expected, observed }): Text => [
      'Evidence: ',
      { code: line === undefined ? path : `${path}:${line}` },
      expected === undefined ? '' : `; expected ${expected}`,
      observed === undefined ? '' : `; observed ${observed}`,
    ]);
  return {
    text: [{ text: code, tone: toneOf(finding) }, ` ${message}`],
    details: [
      ...facts,
      `Whose problem: ${OWNER[cause](agent ?? 'the agent')} (${cause}; ${URGENCY[action]}).`,
      `To do: ${recommendation}`,
    ],
  };
}

function facts(unit: Assessment): Item[] {
  const { mode, confidence } = unit.preflight;
  const rows: [string, Text | undefined][] = [
    ['Agent', `${unit.agent ?? 'nobody named'}, attempt ${unit.attempt}${unit.wave ? `, wave ${unit.wave}` : ''}`],
    ['Brief', [{ code: unit.brief }, ` (${unit.layout} layout)`]],
    ['Dispatched', when(unit.dispatchedAt) || 'at a time not known, so freshness is not judged'],
    ['Claimed', when(unit.claimedAt)],
    ['Next check', when(unit.nextCheckAt)],
    ['Preflight', `${mode}, ${confidence} confidence`],
  ];
  return rows.flatMap(([name, value]) => (value ? [{ text: [`${name}: `, value].flat() }] : []));
}

/** What a second context said of a unit. It stands beside the verdict, and never changes it. */
export interface Advice {
  attempt: number;
  at: string;
  text: string;
  /** The unit has been revised since. */
  outdated: boolean;
}

function adviceSection({ attempt, at, text, outdated }: Advice): Block[] {
  const given = `Given ${formatTime(at)}, on ${outdated ? `an earlier revision (attempt ${attempt})` : `attempt ${attempt}`}.`;
  return section(
    'Advice from a second context',
    { paragraph: { text: `${given} It has no part in the verdict.`, tone: 'faint' } },
    ...text.split('\n').flatMap((line) => (line.trim() ? [{ paragraph: line.trim() }] : [])),
  );
}

/** One unit's story: what was asked, what was seen and when, why this verdict, whose problem it is, what to do. */
export function unitStory(unit: Assessment, revisions: readonly Revision[], advice?: Advice): Block[] {
  return [
    { heading: [unit.id, unit.title && unit.title !== unit.id ? `: ${unit.title}` : ''], level: 1 },
    { paragraph: [outcomeText(outcomeOf(unit)), ` ${unit.reason}`] },
    ...(unit.decision ? [{ paragraph: decisionText(unit.decision) }] : []),
    { list: facts(unit) },
    ...section('Findings', { list: unit.findings.map((finding) => findingItem(finding, unit.agent)) }),
    ...(advice ? adviceSection(advice) : []),
    ...section('Asked and seen', {
      list: unit.deliverables.map(({ path, line, asked, observed, foundAt, at }) => ({
        text: [{ code: path }, line === undefined ? '' : ` (line ${line} of the brief)`],
        details: [
          `Asked: ${asked.join('; ')}`,
          `Seen: ${observed}${foundAt ? `, at ${foundAt}` : ''}${at ? `; last changed ${formatTime(at)}` : ''}`,
        ],
      })),
    }),
    ...section('Signals', {
      columns: ['signal', 'seen', 'where'],
      rows: unit.signals.map(({ name, seen, path, at }) => [
        name,
        seen ? when(at) || 'yes' : 'no',
        path ? { code: path } : '',
      ]),
    }),
    ...section('Notes', { list: unit.notes.map((text) => ({ text })) }),
    ...section('Revisions', {
      list: revisions.map((revision) => ({
        text: [`${formatTime(revision.at)}, attempt ${revision.attempt}: `, outcomeText(outcomeOf(revision))],
        details: [
          ...new Set([
            revision.decision ? decisionText(revision.decision) : revision.reason,
            ...revision.findings.filter((finding) => !isShared(finding)).map(({ message }) => message),
          ]),
        ],
      })),
    }),
  ];
}

import { agentsOf, isAddressedTo } from '../model/agents.js';
import type { Cause } from '../model/finding.js';
import { passBasisOf } from '../model/pass-basis.js';
import type { GateRefusal } from '../model/refusal.js';
import type { Assessment, Decision, Evidence, Finding, Revision } from '../model/report.js';
import { outcomeOf } from '../model/verdict.js';
import { isShared } from '../rules/traits.js';
import { formatTime } from '../util/time.js';
import { compare } from '../util/words.js';
import { section, type Block } from './blocks.js';
import {
  lineText,
  partBlocks,
  type Fact,
  type FindingPart,
  type Line,
  type Part,
  type TimelineEvent,
} from './page-parts.js';
import { verifierText } from './pass-basis.js';
import { statementParts, workPart } from './work-sections.js';

// All the wording of a unit's page. What is added here shows in the terminal, the audit history and the dashboard.

/** What a second context said of a unit. It is shown with the verdict, and never changes it. */
export interface Advice {
  attempt: number;
  at: string;
  text: string;
  /** The unit has been revised since. */
  outdated: boolean;
}

/** What the store has on a unit besides its assessment. */
export interface UnitDetails {
  revisions: Revision[];
  refusals?: GateRefusal[];
  advice?: Advice;
}

export interface PageSection {
  id: string;
  heading: string;
  parts: Part[];
  /** A wide screen shows it in the side column. */
  aside?: boolean;
}

export interface UnitPage {
  id: string;
  title?: string;
  /** The outcome with its reason, what a pass rests on, and any decision on it. */
  headline: Line[];
  sections: PageSection[];
}

const MOST_EVIDENCE = 10;

const OWNER: Record<Cause, (agent: string) => string> = {
  execution: (agent) => `${agent}, who did the work`,
  spec: () => 'whoever wrote the brief',
  boundary: () => 'whoever divides the work',
  systemic: () => 'the team as a whole',
  infrastructure: () => 'whoever keeps the tools and hooks running',
};

const URGENCY: Record<Finding['action'], FindingPart['urgency']> = {
  'fix-now': { text: 'fix now', tone: 'bad' },
  'team-review': { text: 'for team review', tone: 'warn' },
  none: { text: 'only noted', tone: 'faint' },
};

const SIGNAL_MEANINGS: Partial<Record<string, string>> = {
  archive: 'the brief is archived',
  outbox: 'a reply is left',
  done: 'the work is claimed',
  artifact: 'the files are written',
  checklist: 'every criterion is ticked',
};

const faint = (text: string): { text: string; tone: 'faint' } => ({ text, tone: 'faint' });

export const decisionText = ({ kind, verdict, reason }: Decision): string =>
  kind === 'ack' ? `Acknowledged by a person: ${reason}` : `Overruled by a person, to ${verdict ?? ''}: ${reason}`;

const evidenceLine = ({ path, line, expected, observed }: Evidence): Line => [
  { code: line === undefined ? path : `${path}:${line}` },
  expected ? `; expected ${expected}` : '',
  observed ? `; observed ${observed}` : '',
];

/** A finding in full: what is wrong, on which evidence, whose problem it is and what to do. */
export function findingPart(finding: Finding, agent?: string | null): FindingPart {
  const { code, message, cause, action, recommendation, evidence, acknowledged } = finding;
  const more = evidence.length > MOST_EVIDENCE ? [`and ${evidence.length - MOST_EVIDENCE} more`] : [];
  return {
    code,
    urgency: acknowledged ? faint('a person decided') : URGENCY[action],
    message,
    facts: [
      ['Evidence', ...evidence.slice(0, MOST_EVIDENCE).map(evidenceLine), ...more],
      ['Whose problem', `${OWNER[cause](agent ?? 'the agent')} (cause: ${cause})`],
      ['To do', recommendation],
    ],
  };
}

/** The end of what each failing check printed. */
export const outputParts = (findings: readonly Finding[]): Part[] =>
  [...new Set(findings.flatMap(({ output }) => output || []))].flatMap((output) => [
    { paragraphs: [faint("The end of the check's output:")] },
    { preformatted: output.split('\n') },
  ]);

const facts = ({
  attempt,
  wave,
  corrects = [],
  brief,
  layout,
  dispatchedAt,
  preflight,
  ...unit
}: Assessment): Fact[] => [
  ['Agent', ...(unit.agent === null ? ['nobody named'] : agentsOf(unit).map((agent) => ({ agent })))],
  ['Attempt', String(attempt)],
  ['Wave', ...(wave ? [wave] : [])],
  ['Corrects', ...corrects.map((unit) => ({ unit }))],
  ['Brief', { code: brief }],
  ['Layout', layout],
  ['Dispatched', dispatchedAt ? { time: dispatchedAt } : 'not known, so freshness is not judged'],
  ['Preflight', `${preflight.mode}, ${preflight.confidence} confidence`],
];

/** What a pass rests on, unless that is a person's decision. */
function basisLines(unit: Assessment): Line[] {
  const basis = passBasisOf(unit);
  if (basis === 'verified') return [`It rests on ${verifierText(unit.verifiedBy ?? [])}.`];
  if (basis === 'unknown')
    return [faint('It was recorded by an earlier version, which did not say what a pass rests on.')];
  if (basis !== 'word') return [];
  return [
    [{ text: 'Not verified', tone: 'warn' }, ": no deliverable, change or check backs it, only the agent's word."],
  ];
}

/** A verdict that a person gave stands with their reason, since the auditor's was for another. */
function headline(unit: Assessment): Line[] {
  const { decision, reason } = unit;
  const outcome = { outcome: outcomeOf(unit) };
  if (!decision?.verdict)
    return [[outcome, ` ${reason}`], ...basisLines(unit), ...(decision ? [decisionText(decision)] : [])];
  return [[outcome, ` A person gave this verdict: ${decision.reason}`], faint(`The auditor had found: ${reason}`)];
}

const askedAndSeen = ({ deliverables }: Assessment): Part => ({
  columns: ['What', 'Asked', 'Seen'],
  wideTable: deliverables.map(({ path, line, asked, observed, foundAt, at }): Line[][] => [
    [{ code: path }, ...(line === undefined ? [] : [faint(`line ${line} of the brief`)])],
    asked,
    [
      foundAt ? [observed, ', at ', { code: foundAt }] : observed,
      ...(at ? [faint(`last changed ${formatTime(at)}`)] : []),
    ],
  ]),
});

const signalTable = ({ signals }: Assessment): Part => ({
  columns: ['Signal', 'Meaning', 'Seen', 'Where'],
  table: signals.map(({ name, seen, path }) => [
    { text: name, tone: 'strong' },
    SIGNAL_MEANINGS[name] ?? 'expected',
    { seen, text: seen ? 'yes' : 'no' },
    path ? { code: path } : '',
  ]),
});

const adviceText = ({ attempt, at, text, outdated }: Advice): Part => ({
  paragraphs: [
    faint(
      `A model wrote this on attempt ${attempt}, at ${formatTime(at)}. It has no part in the verdict${outdated ? ', and the unit has changed since' : ''}.`,
    ),
    ...text.split('\n').flatMap((line) => line.trim() || []),
  ],
});

/** Names the agent of a revision from before the unit was given to another. */
const formerAgent = ({ agents: [agent] = [] }: Revision, unit: Assessment): string =>
  agent === undefined || isAddressedTo(unit, agent) ? '' : `, with ${agent}`;

const revisionEvent = (revision: Revision, unit: Assessment): TimelineEvent => ({
  at: revision.at,
  what: [
    { outcome: outcomeOf(revision) },
    faint(` recorded, attempt ${revision.attempt}${formerAgent(revision, unit)}`),
  ],
  details: [
    ...new Set([
      revision.decision ? decisionText(revision.decision) : revision.reason,
      ...revision.findings.filter((finding) => !isShared(finding)).map(({ message }) => message),
    ]),
  ],
});

/** What the files show of the present attempt, and the recorded revisions of every attempt, oldest first. */
function timeline(unit: Assessment, { revisions, refusals = [] }: UnitDetails): TimelineEvent[] {
  const event = (at: string | undefined, what: Line): TimelineEvent[] => (at === undefined ? [] : [{ at, what }]);
  const signalled = new Set(unit.signals.flatMap(({ path, at }) => (at === undefined ? [] : [path])));
  const last = revisions.at(-1);
  const isRecorded = last?.attempt === unit.attempt && outcomeOf(last) === outcomeOf(unit);
  return [
    ...event(unit.dispatchedAt, `Dispatched, attempt ${unit.attempt}`),
    ...unit.signals.flatMap(({ name, seen, at, path }) =>
      seen ? event(at, ['Signal ', { text: name, tone: 'strong' }, ...(path ? [': ', { code: path }] : [])]) : [],
    ),
    ...unit.deliverables.flatMap(({ path, foundAt = path, at }) =>
      signalled.has(foundAt) ? [] : event(at, ['Last changed: ', { code: foundAt }]),
    ),
    ...event(unit.claimedAt, 'Claimed as finished'),
    ...revisions.map((revision) => revisionEvent(revision, unit)),
    ...refusals.map(({ at, attempt, reasons }) => ({
      at,
      what: ['Refused at the gate', faint(`, attempt ${attempt}`)],
      details: reasons,
    })),
    ...(isRecorded ? [] : event(unit.since, [{ outcome: outcomeOf(unit) }, faint(` attempt ${unit.attempt}`)])),
    ...event(unit.nextCheckAt, faint('Next check is due')),
  ].sort((a, b) => compare(a.at, b.at));
}

/** What was asked of a unit, what was seen and when, why it has its outcome, and what to do. */
export function unitPage(unit: Assessment, details: UnitDetails): UnitPage {
  const { advice } = details;
  const { id, title, agent, findings, deliverables, signals, notes, work, statements } = unit;
  const asksNothing = deliverables.length + signals.length === 0 && !work;
  const sections: (PageSection | false | undefined)[] = [
    { id: 'facts', heading: 'The unit', aside: true, parts: [{ facts: facts(unit) }] },
    findings.length > 0 && {
      id: 'findings',
      heading: 'Findings',
      parts: [{ findings: findings.map((finding) => findingPart(finding, agent)) }, ...outputParts(findings)],
    },
    (deliverables.length > 0 || asksNothing) && {
      id: 'asked',
      heading: 'Asked and seen',
      parts: [
        asksNothing
          ? { paragraphs: [faint('The brief asks for nothing that leaves a trace in the files.')] }
          : askedAndSeen(unit),
      ],
    },
    work && { id: 'work', heading: 'The work in git', parts: [workPart(work)] },
    statements && { id: 'statements', heading: 'Claimed and found', parts: statementParts(statements) },
    signals.length > 0 && { id: 'signals', heading: 'Signals', parts: [signalTable(unit)] },
    notes.length > 0 && { id: 'notes', heading: 'Notes', parts: [{ list: notes }] },
    advice && { id: 'advice', heading: 'Advice from a second context', parts: [adviceText(advice)] },
    { id: 'timeline', heading: 'Timeline', aside: true, parts: [{ timeline: timeline(unit, details) }] },
  ];
  return {
    id,
    title: title === id ? undefined : title,
    headline: headline(unit),
    sections: sections.flatMap((one) => (one ? [one] : [])),
  };
}

/** The page for the terminal and for Markdown. */
export const pageBlocks = ({ id, title, headline, sections }: UnitPage): Block[] => [
  { heading: [id, title ? `: ${title}` : ''], level: 1 },
  ...headline.map((line) => ({ paragraph: lineText(line) })),
  ...sections.flatMap(({ heading, parts }) => section(heading, ...parts.flatMap(partBlocks))),
];

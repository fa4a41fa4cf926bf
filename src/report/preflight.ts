import { isRefused, preflight } from '../judge/preflight.js';
import type { MisspeltKey } from '../layouts/misspelt-keys.js';
import type { Finding, Preflight } from '../model/report.js';
import { hasDemands, type Remark } from '../model/requirements.js';
import type { JudgeSettings } from '../model/settings.js';
import type { Quoted } from '../model/statements.js';
import { describeDeliverable, waysToAddSignals, type Deliverable, type Unit } from '../model/unit.js';
import type { Verifier } from '../model/verdict.js';
import { runRules } from '../rules/run.js';
import { count } from '../util/words.js';
import { section, type Block, type Inline, type Item } from './blocks.js';
import { findingItem } from './page-parts.js';
import { findingPart } from './unit-page.js';

/** What the brief's text and the team's repository add to a unit. */
export interface BriefContext {
  isInGit: boolean;
  isWorkExpected: boolean;
  /** The paths that its text rules out. */
  forbids: Quoted[];
  misspeltKeys: MisspeltKey[];
}

/** How a brief is read, for its author to check before the dispatch. */
export interface PreflightReport<OneFinding = Finding> extends Preflight {
  id: string;
  layout: string;
  brief: string;
  /** It is below the floor, and will not be watched live. */
  refused: boolean;
  deliverables: (Pick<Deliverable, 'path' | 'source' | 'line'> & { asked: string[] })[];
  criteria: { text: string; line: number }[];
  /** What was not understood, and so binds nothing. */
  notes: Remark[];
  /** The brief's own faults. */
  findings: OneFinding[];
  /** What would lift it over the floor. */
  lift: string[];
  /** What a pass will rest on. With nothing, it will rest on the agent's word. */
  willVerify: Verifier[];
  /** The root is in a git repository that has a commit. */
  inGit: boolean;
  /** The paths that the work must not change, which only git can check. */
  forbidden: { path: string; line?: number }[];
  misspeltKeys: MisspeltKey[];
}

function verifiersOf({ deliverables }: Unit, { isInGit, isWorkExpected }: BriefContext): Verifier[] {
  // A reply is evidence only where an answer is all that was asked.
  const hasDeliverable = deliverables.some(({ source }) => source !== 'reply' || !isWorkExpected);
  return [
    ...(hasDeliverable ? ['deliverables' as const] : []),
    ...(isInGit && isWorkExpected ? ['changes' as const] : []),
  ];
}

export function preflightReport(unit: Unit, settings: JudgeSettings, context: BriefContext): PreflightReport {
  const problems = unit.unreadable.filter(({ path }) => path === unit.brief.path);
  // Nothing can be expected of a brief that cannot be read.
  const read = problems.length > 0 ? { ...unit, signals: [], deliverables: [], replySpec: undefined } : unit;
  const plan = preflight(read, settings);
  const asked = new Set([
    ...read.deliverables,
    ...(read.replySpec && hasDemands(read.replySpec.shape) ? [read.replySpec] : []),
  ]);
  return {
    id: unit.id,
    layout: unit.layout,
    brief: unit.brief.path,
    ...plan,
    refused: isRefused(read, settings),
    deliverables: Array.from(asked, (one) => ({
      path: one.path,
      source: one.source,
      line: one.line,
      asked: describeDeliverable(one),
    })),
    criteria: unit.criteria.map(({ text, line }) => ({ text, line })),
    notes: unit.notes,
    findings: [
      ...problems.flatMap((file) => runRules('unreadableFile', file)),
      ...runRules('brief', { unit: read, settings, isDraft: false }),
    ],
    lift: plan.mode === 'live-monitor' || problems.length > 0 ? [] : waysToAddSignals(unit),
    willVerify: problems.length > 0 ? [] : verifiersOf(read, context),
    inGit: context.isInGit,
    forbidden: [
      ...unit.forbid.map((path) => ({ path })),
      ...context.forbids.map(({ text, line }) => ({ path: text, line })),
    ],
    misspeltKeys: context.misspeltKeys,
  };
}

const MEANING: Record<Preflight['mode'], string> = {
  'live-monitor': 'It will be watched from dispatch to verdict.',
  'post-hoc-static-audit': 'Its deliverables will be checked once they, or its claim, have come.',
  'gm-inspection':
    'It leaves only a claim, with nothing to hold it against, so whoever dispatched it must inspect the work.',
  'human-glance': 'Nothing can be checked, so a person must look.',
};

const CHANGES_ONLY = 'It leaves too few signals to be watched, but its claim will be held against the changes in git.';

/** What will be verified, and then what will not. */
function verification({ willVerify, inGit, forbidden, criteria }: PreflightReport): Block[] {
  const [hasDeliverables, hasChanges] = [willVerify.includes('deliverables'), willVerify.includes('changes')];
  const paths = forbidden.flatMap(({ path, line }, index): Inline[] => [
    index > 0 ? ', ' : '',
    { code: path },
    line === undefined ? '' : ` (line ${line})`,
  ]);
  const items = (...texts: (Item['text'] | false)[]): Block => ({
    list: texts.flatMap((text) => (text === false ? [] : [{ text }])),
  });
  return [
    ...section(
      'What will be verified',
      items(
        hasDeliverables && 'Deliverables: that each is there, with content, and as the brief asks.',
        hasChanges &&
          'Changes: that git shows work for this unit, and the files, names and commits that its claim states.',
        inGit && paths.length > 0 && ['That its work leaves alone: ', ...paths, '.'],
      ),
    ),
    ...section(
      'What will not be verified',
      items(
        !hasDeliverables && 'Deliverables: the brief names no file to be written.',
        !hasChanges &&
          (inGit
            ? 'Changes: no order to change something was read, so work is expected only if the claim tells of some.'
            : 'Changes: the root is not in a git repository that has a commit.'),
        !inGit && paths.length > 0 && ['That its work leaves alone: ', ...paths, '. That needs git.'],
        criteria.length > 0 && 'That a ticked criterion is really met.',
        willVerify.length === 0
          ? { text: "Nothing is sure to be verified, so a pass may rest on the agent's word.", tone: 'warn' }
          : 'That the work is correct.',
      ),
    ),
  ];
}

export function preflightStory(report: PreflightReport, { signalFloor }: JudgeSettings): Block[] {
  const { id, mode, confidence, signals, refused } = report;
  const isByChanges = report.willVerify.includes('changes') && (mode === 'gm-inspection' || mode === 'human-glance');
  const meaning = isByChanges ? CHANGES_ONLY : MEANING[mode];
  const cite = (line: number | undefined): string => (line === undefined ? '' : `line ${line}: `);
  return [
    {
      paragraph: [
        { text: id, tone: 'strong' },
        ': ',
        { text: mode, tone: mode === 'live-monitor' ? 'good' : 'warn' },
        `, ${confidence} confidence. ${meaning}`,
        refused ? ' Live monitoring is refused: it will never be called stalled.' : '',
      ],
    },
    {
      paragraph: `${count(signals.length, 'signal')} expected, and the floor is ${signalFloor}${signals.length > 0 ? `: ${signals.join(', ')}` : ''}.`,
    },
    ...section('Keys that may be misspelt', {
      list: report.misspeltKeys.map(({ key, meant }) => ({
        text: [{ text: key, tone: 'warn' }, ' is not read. Did you mean ', { code: meant }, '?'],
      })),
    }),
    ...section('What the brief asks for', {
      list: [
        ...report.deliverables.map(({ path, line, asked }) => ({
          text: [cite(line), { code: path }, `: ${asked.join('; ')}`],
        })),
        ...report.criteria.map(({ text, line }) => ({ text: `${cite(line)}a tick for "${text}"` })),
      ],
    }),
    ...verification(report),
    ...section('Not understood, so not required', {
      list: report.notes.map(({ message, line }) => ({ text: cite(line) + message })),
    }),
    ...section('Faults in the brief', { list: report.findings.map((finding) => findingItem(findingPart(finding))) }),
    ...section('To lift it over the floor', { list: report.lift.map((text) => ({ text })) }),
  ];
}

import { isRefused, preflight } from '../judge/preflight.js';
import type { Finding, Preflight } from '../model/report.js';
import { hasDemands, type Remark } from '../model/requirements.js';
import type { JudgeSettings } from '../model/settings.js';
import { describeDeliverable, waysToAddSignals, type Deliverable, type Unit } from '../model/unit.js';
import { runRules } from '../rules/run.js';
import { count } from '../util/words.js';
import { section, type Block } from './blocks.js';
import { findingItem } from './page-parts.js';
import { findingPart } from './unit-page.js';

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
}

export function preflightReport(unit: Unit, settings: JudgeSettings): PreflightReport {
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
  };
}

const MEANING: Record<Preflight['mode'], string> = {
  'live-monitor': 'It will be watched from dispatch to verdict.',
  'post-hoc-static-audit': 'Its deliverables will be checked once they, or its claim, have come.',
  'gm-inspection':
    'It leaves only a claim, with nothing to hold it against, so whoever dispatched it must inspect the work.',
  'human-glance': 'Nothing can be checked, so a person must look.',
};

export function preflightStory(report: PreflightReport, { signalFloor }: JudgeSettings): Block[] {
  const { id, mode, confidence, signals, refused } = report;
  const cite = (line: number | undefined): string => (line === undefined ? '' : `line ${line}: `);
  return [
    {
      paragraph: [
        { text: id, tone: 'strong' },
        ': ',
        { text: mode, tone: mode === 'live-monitor' ? 'good' : 'warn' },
        `, ${confidence} confidence. ${MEANING[mode]}`,
        refused ? ' Live monitoring is refused: it will never be called stalled.' : '',
      ],
    },
    {
      paragraph: `${count(signals.length, 'signal')} expected, and the floor is ${signalFloor}${signals.length > 0 ? `: ${signals.join(', ')}` : ''}.`,
    },
    ...section('What the brief asks for', {
      list: [
        ...report.deliverables.map(({ path, line, asked }) => ({
          text: [cite(line), { code: path }, `: ${asked.join('; ')}`],
        })),
        ...report.criteria.map(({ text, line }) => ({ text: `${cite(line)}a tick for "${text}"` })),
      ],
    }),
    ...section('Not understood, so not required', {
      list: report.notes.map(({ message, line }) => ({ text: cite(line) + message })),
    }),
    ...section('Faults in the brief', { list: report.findings.map((finding) => findingItem(findingPart(finding))) }),
    ...section('To lift it over the floor', { list: report.lift.map((text) => ({ text })) }),
  ];
}

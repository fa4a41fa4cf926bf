import type { DeliverableEvidence, Observation, Present } from '../model/observation.js';
import type { DeliverableReport, Finding } from '../model/report.js';
import { formatLength, tightest } from '../model/requirements.js';
import { describeDeliverable, type Deliverable } from '../model/unit.js';
import type { UnitFacts } from '../rules/facts.js';
import { runRules } from '../rules/run.js';
import { strength } from '../rules/traits.js';
import { contains } from '../text/contains.js';
import { measure } from '../text/length.js';
import { countSections, missingSections } from '../text/sections.js';
import { formatTime, iso } from '../util/time.js';

export interface DeliverableCheck {
  /** `excused`: absent, and that counts against nobody. */
  result: 'sound' | 'excused' | 'replaced' | 'absent' | 'stale' | 'hollow' | 'unreadable';
  findings: Finding[];
  report: DeliverableReport;
}

export interface CheckOptions {
  agent: string;
  dispatchedAt?: number;
  isStale: (deliverable: Deliverable, file: Present) => boolean;
  /** Other files were changed, and prose may have guessed the wrong one to fix. */
  mayBeElsewhere?: boolean;
}

/** Measures the text found at `path`, as far as the brief asks. */
export function measureFile(deliverable: Deliverable, path: string, text: string): UnitFacts['soundFile'] {
  const { shape } = deliverable;
  const names = shape.sections.map(({ name }) => name);
  return {
    deliverable,
    path,
    lengths: tightest(shape).map(({ unit, min, max, line }) => ({
      unit,
      min,
      max,
      line,
      length: measure(text, unit, path),
    })),
    missingSections: names.length > 0 ? missingSections(text, names) : [],
    missingText: shape.contains?.filter((wanted) => !contains(text, wanted)) ?? [],
    sectionsFound: names.length === 0 && shape.sectionCount ? countSections(text) : undefined,
  };
}

/** Checks every file that could be the deliverable, and keeps the best. */
export function checkDeliverable(
  { deliverable, candidates }: DeliverableEvidence,
  options: CheckOptions,
): DeliverableCheck {
  // A file that cannot be read is worse than a deviation, and better than a FAIL.
  const badness = ({ result, findings }: DeliverableCheck): number =>
    result === 'unreadable' ? 2.5 : strength(findings);
  const [first, ...others] = candidates;
  let best = checkFile(deliverable, first, options);
  for (const candidate of others) {
    if (badness(best) === 0) break;
    const next = checkFile(deliverable, candidate, options);
    if (badness(next) < badness(best)) best = next;
  }
  return best;
}

function checkFile(
  deliverable: Deliverable,
  seen: Observation,
  { agent, dispatchedAt, isStale, mayBeElsewhere }: CheckOptions,
): DeliverableCheck {
  const { path: subject, line, intent } = deliverable;
  const { path } = seen;
  const conclude = (
    result: DeliverableCheck['result'],
    observed: string,
    findings: Finding[] = [],
  ): DeliverableCheck => ({
    result,
    findings,
    report: {
      path: subject,
      line,
      asked: describeDeliverable(deliverable),
      observed: seen.kind === 'present' && seen.location ? `${observed}, ${seen.location}` : observed,
      foundAt: 'time' in seen && path !== subject ? path : undefined,
      at: 'time' in seen ? iso(seen.time) : undefined,
      bytes: 'size' in seen ? seen.size : undefined,
    },
  });
  const hollow = (why: string): DeliverableCheck =>
    conclude('hollow', why, runRules('hollowFile', { agent, deliverable, path, why }));

  switch (seen.kind) {
    case 'unreadable':
      return conclude('unreadable', `cannot be read: ${seen.cause}`, runRules('unreadableFile', { ...seen, subject }));
    case 'committed':
      if (seen.empty && intent !== 'label') return hollow('was committed empty, and later removed');
      return conclude('sound', 'committed, and later moved or removed');
    case 'absent':
      if (seen.excuse) return conclude('excused', `absent, which is only noted: ${seen.excuse}`);
      if (seen.standIn) {
        const findings = runRules('replacedFile', { agent, deliverable, path, standIn: seen.standIn });
        return conclude('replaced', `absent, and ${seen.standIn} may stand in for it`, findings);
      }
      return conclude('absent', 'absent', runRules('absentFile', { agent, deliverable, path, stray: seen.stray }));
    case 'present': {
      if (intent === 'label') return conclude('sound', 'present');
      // A name with no folder in a plan may be any file of that name, or one that the program writes when it runs.
      if (seen.hollow && deliverable.isForecast && !subject.includes('/'))
        return conclude('excused', `${seen.hollow}, which is only noted: the plan may mean another file`);
      if (seen.hollow) return hollow(seen.hollow);
      if (isStale(deliverable, seen)) {
        if (mayBeElsewhere && deliverable.source === 'prose' && intent === 'update')
          return conclude('excused', 'unchanged, which is only noted: other files were changed');
        const changedAt = Math.min(seen.time, seen.unchangedSince ?? Infinity);
        const findings = runRules('staleFile', { agent, deliverable, path, changedAt, dispatchedAt });
        return conclude('stale', `unchanged since ${formatTime(changedAt)}`, findings);
      }
      if (seen.text === undefined) return conclude('sound', 'present');
      const measured = measureFile(deliverable, path, seen.text);
      const lengths = measured.lengths.map(({ length, unit }) => formatLength(length, unit));
      return conclude('sound', ['present', ...lengths].join(', '), runRules('soundFile', measured));
    }
  }
}

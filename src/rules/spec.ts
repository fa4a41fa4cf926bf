import { finding } from '../model/finding.js';
import type { Finding, Preflight } from '../model/report.js';
import type { Remark } from '../model/requirements.js';
import type { Claim, JudgeSettings } from '../model/snapshot.js';
import type { Deliverable, Unit } from '../model/unit.js';
import { count, fold, formatNumber, listSome } from '../util/words.js';
import { isImpossible, tightest } from './shape.js';

function contradictions({ path, shape }: Deliverable): Remark[] {
  const { sections, sectionCount } = shape;
  const remarks: Remark[] = tightest(shape)
    .filter(isImpossible)
    .map(({ unit, min = 0, max = 0, line }) => ({
      line,
      message: `The brief wants at least ${formatNumber(min)} and at most ${formatNumber(max)} ${unit} in ${path}, so neither bound was applied.`,
    }));
  if (sectionCount && sections.length > 0 && sections.length !== sectionCount.count) {
    const message = `The brief asks for ${count(sectionCount.count, 'section')} in ${path} and lists ${sections.length}; the list was applied.`;
    remarks.push({ message, line: sectionCount.line });
  }
  return remarks;
}

/** The brief's own faults. */
export function specFaults(unit: Unit): Finding[] {
  const { path } = unit.brief;
  const asked = new Set([...unit.deliverables, ...(unit.replySpec ? [unit.replySpec] : [])]);
  const inconsistent = [...unit.invalidValues, ...[...asked].flatMap(contradictions)]
    .slice(0, 20)
    .map(({ message, line }) =>
      finding('spec-inconsistent', {
        message,
        recommendation: 'Mend the brief, or the template that it came from. The agent is not at fault.',
        evidence: [{ path, line }],
      }),
    );
  const [gap, ...more] = unit.placeholders;
  if (!gap) return inconsistent;
  const incomplete = finding('spec-incomplete', {
    message: more.length > 0 ? `${gap.message} It holds ${more.length} more.` : gap.message,
    recommendation: 'Fill the brief in before it is dispatched; `a7sus4 preflight` shows what it asks for.',
    evidence: unit.placeholders.slice(0, 10).map(({ line }) => ({ path, line })),
  });
  return [...inconsistent, incomplete];
}

/** What would give the unit more signals. */
export function liftsOver({ signals, claimSignal, replySpec }: Unit): string[] {
  const lacks = (signal: Unit['claimSignal']): boolean => !signals.includes(signal);
  return [
    ...(lacks('artifact') ? ['name a file to be written, or acceptance criteria where the layout reads them'] : []),
    ...(lacks(claimSignal) ? [`add "${claimSignal}" to the brief's signals`] : []),
    ...(replySpec && lacks('outbox') && claimSignal !== 'outbox' ? [`ask for a reply at ${replySpec.path}`] : []),
  ];
}

export function signalFloor(unit: Unit, { signals, mode }: Preflight, settings: JudgeSettings): Finding[] {
  if (mode === 'live-monitor') return [];
  const lifts = liftsOver(unit);
  return [
    finding('signal-floor', {
      message: `It is expected to leave ${count(signals.length, 'signal')}, below the floor of ${settings.signalFloor}, so its mode is ${mode}.`,
      recommendation:
        lifts.length > 0
          ? `For full confidence, ${lifts.join('; or ')}.`
          : 'Lower signalFloor: this layout has no more signals to give.',
      evidence: [
        {
          path: unit.brief.path,
          expected: count(settings.signalFloor, 'signal'),
          observed: signals.join(', ') || 'none',
        },
      ],
    }),
  ];
}

export function unknownRecipient({ agent, brief }: Unit, { agents }: JudgeSettings): Finding[] {
  if (!agent || !agents || agents.some((known) => fold(known.replace(/^@/, '')) === fold(agent))) return [];
  return [
    finding('unknown-recipient', {
      subject: agent,
      message: `It is addressed to "${agent}", who is not among the agents (${listSome(agents, 10)}).`,
      recommendation: 'Correct the name in the brief, or add it to `agents` in a7sus4.yaml.',
      evidence: [{ path: brief.path, expected: listSome(agents, 10), observed: agent }],
    }),
  ];
}

export function declaredNoOp({ noOpReason, path }: Claim): Finding[] {
  if (noOpReason === undefined) return [];
  return [
    finding('declared-no-op', {
      message: `The agent says that nothing needed changing: ${noOpReason}`,
      recommendation: 'If the reason holds, find out why work that was already done got dispatched.',
      evidence: [{ path, observed: noOpReason }],
    }),
  ];
}

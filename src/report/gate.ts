// How the gate says what it refuses: in JSON, to a person, and to an agent.
import type { Assessment, Finding, GateResult, Report } from '../model/report.js';
import { FAIL, outcomeOf } from '../model/verdict.js';
import { explainsState, isAboutWork } from '../rules/traits.js';
import { count } from '../util/words.js';
import { outcomeText, sanitize, type Block, type Item } from './blocks.js';
import { isFlaw, refusingFindings } from './exit-code.js';
import { partBlocks } from './page-parts.js';
import { basisText } from './pass-basis.js';
import { findingPart, outputParts } from './unit-page.js';

const isUnverified = ({ state, verifiedBy = [], decision }: Assessment): boolean =>
  state !== 'withdrawn' && verifiedBy.length === 0 && !decision;

export function gateResult(unit: Assessment, strict: boolean): GateResult {
  const found = refusingFindings(unit, strict).map(({ message }) => message);
  const reasons =
    unit.decision?.verdict === FAIL
      ? [`A person overruled it to a FAIL: ${unit.decision.reason}`, ...found]
      : strict && found.length === 0 && isUnverified(unit)
        ? [`Nothing verifies it. ${unit.reason}`]
        : found;
  return { refused: reasons.length > 0, reasons };
}

function unitBlocks(unit: Assessment, strict: boolean): Block[] {
  const { id, agent, gate, notes, findings } = unit;
  const refusing = refusingFindings(unit, strict);
  const isWorthShowing = (finding: Finding): boolean => isFlaw(finding) || finding.action === 'fix-now';
  const shown = [...refusing, ...findings.filter((one) => !refusing.includes(one) && isWorthShowing(one))];
  const basis = basisText(unit);
  const said = gate?.refused
    ? { text: 'is refused', tone: 'bad' as const }
    : isUnverified(unit)
      ? { text: 'goes through, but could not be verified', tone: 'warn' as const }
      : { text: 'goes through', tone: 'good' as const };
  const remarks = [
    ...(gate?.reasons.filter((reason) => !shown.some(({ message }) => message === reason)) ?? []),
    ...(unit.verdict === null && shown.length === 0 && !gate?.refused ? [unit.reason] : []),
    ...notes,
  ];
  return [
    {
      paragraph: [
        { text: id, tone: 'strong' },
        agent === null ? ' ' : ` (${agent}) `,
        said,
        ': ',
        outcomeText(outcomeOf(unit)),
        basis === undefined || gate?.refused ? '.' : `, ${basis}.`,
      ],
    },
    ...(shown.length > 0 ? partBlocks({ findings: shown.map((finding) => findingPart(finding, agent)) }) : []),
    ...outputParts(shown).flatMap(partBlocks),
    ...(remarks.length > 0 ? [{ list: remarks.map((text): Item => ({ text: { text, tone: 'faint' } })) }] : []),
  ];
}

/** Each unit with its findings in full, those that are refused last, where a terminal leaves them in view. */
export function gateBlocks({ units }: Report, { strict = false, base }: { strict?: boolean; base?: string }): Block[] {
  if (units.length === 0)
    return [{ paragraph: `No unit has been claimed since ${base ?? 'then'}, so there is nothing to refuse.` }];
  const refused = units.filter(({ gate }) => gate?.refused);
  return [
    ...[...units.filter((unit) => !refused.includes(unit)), ...refused].flatMap((unit) => unitBlocks(unit, strict)),
    ...(units.length > 1
      ? [
          {
            paragraph: `${count(units.length, 'unit')}: ${refused.length} refused, ${units.length - refused.length} through.`,
          },
        ]
      : []),
  ];
}

const MOST_TOLD = { units: 5, findings: 5, characters: 8000 };

function toldOf({ message, evidence: [first], output }: Finding, withOutput: boolean): string[] {
  const place = first?.line === undefined || message.includes(`${first.path}:`) ? '' : ` (${first.path}:${first.line})`;
  const lines =
    withOutput && output ? ['The end of its output:', ...output.split('\n').map((line) => `| ${line}`)] : [];
  return [`- ${sanitize(message + place)}`, ...lines.map((line) => `  ${sanitize(line)}`)];
}

/** What an agent is told when its stop is refused. Quoted text never starts a line. */
export function refusalText(refused: readonly { unit: Assessment; findings: Finding[] }[]): string {
  const all = refused.flatMap(({ findings }) => findings);
  const isFirstOfItsOutput = (finding: Finding): boolean =>
    all.find(({ output }) => output === finding.output) === finding;
  const more = (left: number, noun: string): string[] => (left > 0 ? [`And ${count(left, `more ${noun}`)}.`] : []);
  const units = refused
    .slice(0, MOST_TOLD.units)
    .map(({ unit, findings }) =>
      [
        `Unit ${sanitize(`${unit.id} (${unit.brief})`)}:`,
        ...findings.slice(0, MOST_TOLD.findings).flatMap((finding) => toldOf(finding, isFirstOfItsOutput(finding))),
        ...more(findings.length - MOST_TOLD.findings, 'finding'),
      ].join('\n'),
    );
  const isWorkUnseen = all.some((finding) => isAboutWork(finding) && explainsState(finding));
  return [
    'A7sus4, the auditor, compared what you call finished with the work, and it does not hold.',
    [...units, ...more(refused.length - MOST_TOLD.units, 'unit')].join('\n\n').slice(0, MOST_TOLD.characters),
    ...(isWorkUnseen
      ? [
          'If the work is done, name its commit and the files that you changed in your claim. If nothing needed changing, say so there.',
        ]
      : []),
    'Fix this and finish. If you cannot, take back any tick or "done" that is not true, and say "Not finished:" with the reason. An honest "not finished" is accepted.',
  ].join('\n\n');
}

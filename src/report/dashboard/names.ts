import { didNotHold } from '../../model/claim-record.js';
import { passBasisOf } from '../../model/pass-basis.js';
import type { Assessment } from '../../model/report.js';
import { outcomeOf } from '../../model/verdict.js';
import { isShared } from '../../rules/traits.js';
import { compare, fold } from '../../util/words.js';
import { commandText, type CommandTemplate } from '../commands.js';
import { namer, namesOf, type Naming } from '../unit-names.js';
import type { NamedUnit, UnitRow } from './types.js';

const collator = new Intl.Collator('en', { numeric: true });

/** The latest first, each under a name that is its alone. */
export function withNames<One extends Assessment>(units: readonly One[], naming?: Naming): (One & NamedUnit)[] {
  const nameOf = namer(units, naming);
  return units
    .map((unit) => ({ ...unit, name: nameOf(unit) }))
    .sort((a, b) => compare(b.since, a.since) || collator.compare(a.name, b.name));
}

/** A link made before a name became ambiguous still leads to a unit of that name. */
export function findUnit<One extends NamedUnit>(units: readonly One[], name: string): One | undefined {
  const wanted = fold(name);
  return units.find((unit) => unit.name === name) ?? units.find((unit) => namesOf(unit).map(fold).includes(wanted));
}

/** How a review refers to a unit. One that is not on record has no key yet, and most likely gets this one. */
export const keyOf = ({ key, layout, id }: Pick<NamedUnit, 'key' | 'layout' | 'id'>): string =>
  key ?? `${layout}:${fold(id)}`;

function atFirst({ firstClaims = [], attempt, findings }: NamedUnit): UnitRow['atFirst'] {
  const isShown = (code: string): boolean => findings.some((finding) => finding.code === code);
  const hidden = firstClaims.filter(
    (claim) =>
      didNotHold(claim) && (claim.attempt !== attempt || claim.result === 'refused' || !claim.codes.every(isShown)),
  );
  if (hidden.length === 0) return undefined;
  return {
    refused: hidden.some(({ result }) => result === 'refused'),
    codes: [...new Set(hidden.flatMap(({ codes }) => codes))],
  };
}

export function rowOf(unit: NamedUnit): UnitRow {
  const { name, id, title, agent, otherAgents, attempt, since, verifiedBy, findings, decision } = unit;
  const codes = [...new Set(findings.map(({ code }) => code))].filter((code) => !isShared({ code }));
  return {
    name,
    id,
    title,
    agent,
    otherAgents,
    attempt,
    since,
    verifiedBy,
    outcome: outcomeOf(unit),
    basis: passBasisOf(unit),
    codes,
    decided: decision !== undefined,
    atFirst: atFirst(unit),
  };
}

/** The reason in the command until the reader gives another, so that it runs as shown. */
export const DEFAULT_REASON = 'Seen on the dashboard';

export function ackCommand(
  { name, findings, decision }: NamedUnit,
  template: CommandTemplate,
  reason = '',
): string | undefined {
  if (decision || findings.every(isShared)) return undefined;
  return commandText(template, ['ack', '--reason', reason.trim() || DEFAULT_REASON], name);
}

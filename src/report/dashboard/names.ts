import { passBasisOf } from '../../model/pass-basis.js';
import type { Assessment } from '../../model/report.js';
import { outcomeOf } from '../../model/verdict.js';
import { isShared } from '../../rules/traits.js';
import { compare, fold } from '../../util/words.js';
import type { NamedUnit, UnitRow } from './types.js';

const namesOf = ({ id, layout, brief }: Assessment): string[] => [id, `${layout}:${id}`, brief];

const collator = new Intl.Collator('en', { numeric: true });

/** The latest first, each under the first of the names that `show` and `ack` accept which is its alone. */
export function withNames<One extends Assessment>(units: readonly One[]): (One & NamedUnit)[] {
  const uses = new Map<string, number>();
  for (const unit of units)
    for (const name of new Set(namesOf(unit).map(fold))) uses.set(name, (uses.get(name) ?? 0) + 1);
  return units
    .map((unit) => ({ ...unit, name: namesOf(unit).find((name) => uses.get(fold(name)) === 1) ?? unit.id }))
    .sort((a, b) => compare(b.since, a.since) || collator.compare(a.name, b.name));
}

/** A link made before a name became ambiguous still leads to a unit of that name. */
export function findUnit<One extends NamedUnit>(units: readonly One[], name: string): One | undefined {
  const wanted = fold(name);
  return units.find((unit) => unit.name === name) ?? units.find((unit) => namesOf(unit).map(fold).includes(wanted));
}

export function rowOf(unit: NamedUnit): UnitRow {
  const { name, id, title, agent, attempt, since, verifiedBy, findings, decision } = unit;
  const codes = [...new Set(findings.map(({ code }) => code))].filter((code) => !isShared({ code }));
  return {
    name,
    id,
    title,
    agent,
    attempt,
    since,
    verifiedBy,
    outcome: outcomeOf(unit),
    basis: passBasisOf(unit),
    codes,
    decided: decision !== undefined,
  };
}

// A backslash is kept outside the quotes as well, since fish obeys it inside them.
const quoted = (word: string): string => (/^[\w./:@+-]+$/.test(word) ? word : `'${word.replace(/['\\]/g, "'\\$&'")}'`);

/** The command to paste, with its reason left for the person to give. */
export function ackCommand({ name, findings, decision }: NamedUnit, flags: readonly string[] = []): string | undefined {
  if (decision || findings.every(isShared)) return undefined;
  const words = name.startsWith('-') ? [...flags, '--reason', '', '--', name] : [name, ...flags, '--reason', ''];
  return ['a7sus4', 'ack', ...words].map(quoted).join(' ');
}

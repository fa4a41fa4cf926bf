import { digest } from '../util/digest.js';
import type { Shape } from '../model/requirements.js';
import type { Unit } from '../model/unit.js';

const demands = ({ lengths, sections, sectionCount }: Shape): unknown[] => [
  lengths.map(({ unit, min, max }) => [unit, min, max]),
  sections.map(({ name }) => name),
  sectionCount?.count,
];

/** A digest of what the brief requires. Line numbers, ticks and whether a reply has come are left out: none of them is a requirement. */
export function requirementsHashOf(unit: Unit): string {
  // It is asked for twice running: before the look at the unit's files, and to judge them.
  if (last?.unit !== unit) last = { unit, basis: digestOf(unit) };
  return last.basis;
}

let last: { unit: Unit; basis: string } | undefined;

function digestOf({ deliverables, replySpec, criteria, signals }: Unit): string {
  const files = [...deliverables.filter(({ source }) => source !== 'reply'), ...(replySpec ? [replySpec] : [])];
  return digest(
    JSON.stringify([
      files.map(({ path, intent, shape }) => [path, intent, demands(shape)]),
      criteria.map(({ text }) => text),
      signals.filter((signal) => signal !== 'outbox'),
    ]),
  );
}

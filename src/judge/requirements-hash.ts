import type { Shape } from '../model/requirements.js';
import type { Unit } from '../model/unit.js';
import { digest } from '../util/digest.js';

const demands = ({ lengths, sections, sectionCount, contains = [] }: Shape): unknown[] => [
  lengths.map(({ unit, min, max }) => [unit, min, max]),
  sections.map(({ name }) => name),
  sectionCount?.count,
  ...contains,
];

/** A digest of what the brief requires. Line numbers, ticks and whether a reply has come are no requirements. */
export function requirementsHashOf({ deliverables, replySpec, criteria, signals }: Unit): string {
  const files = [...deliverables.filter(({ source }) => source !== 'reply'), ...(replySpec ? [replySpec] : [])];
  return digest(
    JSON.stringify([
      files.map(({ path, intent, shape }) => [path, intent, demands(shape)]),
      criteria.map(({ text }) => text),
      signals.filter((signal) => signal !== 'outbox'),
    ]),
  );
}

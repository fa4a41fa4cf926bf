import type { Inline, Target } from '../../../report/blocks.js';
import type { UnitLink } from './facts.js';

/** Something that a review names or counts. One with a code and no key is a finding on the team. */
export type Named = UnitLink & { code?: string };

/** Where the dashboard shows these: the units among them, or else the team's findings of their code. */
export function targetOf(some: readonly Named[]): Target {
  const units = [...new Set(some.flatMap(({ key }) => key ?? []))];
  const code = some[0]?.code;
  return units.length > 0 || code === undefined ? { units } : { view: 'review', query: { code } };
}

/** A count, which the dashboard links to what it counts. */
export const counting = (text: string, some: readonly Named[]): Inline => ({ text, to: targetOf(some) });

/** A name, linked to its page if it has one. */
export function linked(text: string, one: Named): Inline {
  const to = targetOf([one]);
  return one.link ? { text, link: one.link, to } : { code: text, to };
}

export const historyLink = (link: string): Inline => ({ text: 'audit history', link, to: { view: 'history' } });

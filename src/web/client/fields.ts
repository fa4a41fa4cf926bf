import type { Query } from '../../report/dashboard/types.js';
import { h } from './dom.js';

export const field = (label: string, name: string, control: HTMLElement): HTMLElement =>
  h('div', { class: `field ${name}` }, h('label', { for: `field-${name}` }, label), control);

/** Keeps these values of the address when a form rewrites it. */
export const kept = (query: Query, ...names: string[]): HTMLElement[] =>
  names.map((name) => h('input', { type: 'hidden', name, value: query[name] ?? '' }));

/** A filter whose value lives in the address. A value from a link is offered even if nothing has it. */
export function choice(
  label: string,
  name: string,
  query: Query,
  options: readonly (readonly [value: string, text: string])[],
): HTMLElement {
  const chosen = query[name] ?? '';
  const all = options.some(([value]) => value === chosen) ? options : [...options, [chosen, chosen] as const];
  const select = h(
    'select',
    { name, id: `field-${name}` },
    all.map(([value, text]) => h('option', { value, selected: value === chosen }, text)),
  );
  return field(label, name, select);
}

export const anyOf = (values: readonly string[], any = 'any'): [string, string][] => [
  ['', any],
  ...values.map((value): [string, string] => [value, value]),
];

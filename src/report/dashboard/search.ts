import { needsFixNow } from '../../model/finding.js';
import { passBasisOf } from '../../model/pass-basis.js';
import { outcomeOf } from '../../model/verdict.js';
import { fold } from '../../util/words.js';
import { rowOf } from './names.js';
import type { HistoryAnswer, NamedUnit, Query } from './types.js';

const PAGE_SIZE = 50;

/** The value of `outcome` that selects whatever needs fixing, and the value of `agent` that selects nobody's units. */
export const FIX_NOW = 'fix-now';
export const NOBODY = '(nobody)';

/** Also folds full-width letters, which an input method types unasked. */
const plain = (text: string): string => text.normalize('NFKC').toLowerCase();

const texts = new WeakMap<NamedUnit, string>();

function textOf(unit: NamedUnit): string {
  let text = texts.get(unit);
  if (text === undefined) {
    const { id, title, agent, wave, brief, deliverables, findings, decision, work } = unit;
    const parts = [id, title, agent, wave, brief, outcomeOf(unit), decision?.reason, work?.branch];
    parts.push(...deliverables.map(({ path }) => path), ...findings.map(({ code, message }) => `${code} ${message}`));
    texts.set(unit, (text = plain(parts.join('\n'))));
  }
  return text;
}

/** Sorted, and each once whatever its case. */
export const distinct = (values: readonly string[]): string[] =>
  [...new Map(Array.from(new Set(values), (value) => [fold(value), value])).values()].sort(
    new Intl.Collator('en').compare,
  );

/** One page of the units that match every word of `q`, and every filter. */
export function search(units: readonly NamedUnit[], query: Query): HistoryAnswer {
  const { q = '', outcome, basis, agent, code, layout, from, to } = query;
  const words = plain(q).split(/\s+/).filter(Boolean);
  const hasOutcome = (unit: NamedUnit): boolean =>
    outcome === FIX_NOW ? unit.findings.some(needsFixNow) : outcomeOf(unit) === outcome;
  const found = units.filter(
    (unit) =>
      (!outcome || hasOutcome(unit)) &&
      (!basis || passBasisOf(unit) === basis) &&
      (!agent || fold(unit.agent ?? NOBODY) === fold(agent)) &&
      (!code || unit.findings.some((finding) => finding.code === code)) &&
      (!layout || unit.layout === layout) &&
      (!from || unit.since.slice(0, 10) >= from) &&
      (!to || unit.since.slice(0, 10) <= to) &&
      words.every((word) => textOf(unit).includes(word)),
  );
  const pages = Math.max(1, Math.ceil(found.length / PAGE_SIZE));
  const page = Math.min(pages, Math.max(1, Math.trunc(Number(query.page)) || 1));
  return {
    items: found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map(rowOf),
    total: found.length,
    page,
    pages,
    choices: {
      agent: distinct(units.map((unit) => unit.agent ?? NOBODY)),
      code: distinct(units.flatMap(({ findings }) => findings.map((finding) => finding.code))),
      layout: distinct(units.map((unit) => unit.layout)),
    },
  };
}

import { agentsOf } from '../../model/agents.js';
import { CLAIM_COUNTS, firstClaimsIn, isClaimBy } from '../../model/claim-record.js';
import type { FirstClaim } from '../../model/first-claim.js';
import { passBasisOf } from '../../model/pass-basis.js';
import { outcomeOf } from '../../model/verdict.js';
import { fold } from '../../util/words.js';
import { GROUPS, isGroup } from './groups.js';
import { keyOf, rowOf } from './names.js';
import type { HistoryAnswer, NamedUnit, Query, TeamData } from './types.js';

const PAGE_SIZE = 50;

/** The value of `agent` that selects nobody's units. */
export const NOBODY = '(nobody)';

/** The values of `agent` that select a unit. */
export const ownersOf = (unit: NamedUnit): string[] => (unit.agent === null ? [NOBODY] : agentsOf(unit));

/** Also folds full-width letters, which an input method types unasked. */
const plain = (text: string): string => text.normalize('NFKC').toLowerCase();

const firstCodesOf = ({ firstClaims = [] }: NamedUnit): string[] => firstClaims.flatMap(({ codes }) => codes);

const texts = new WeakMap<NamedUnit, string>();

function textOf(unit: NamedUnit): string {
  let text = texts.get(unit);
  if (text === undefined) {
    const { id, title, wave, brief, deliverables, findings, decision, work } = unit;
    const parts = [
      id,
      title,
      ...agentsOf(unit),
      wave,
      brief,
      outcomeOf(unit),
      decision?.reason,
      work?.branch,
      ...firstCodesOf(unit),
    ];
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

/** One page of the units that match every word of `q`, and every filter. `keys` narrows them further. */
export function search(data: TeamData, query: Query, keys?: ReadonlySet<string>): HistoryAnswer {
  const { units } = data;
  const { q = '', outcome = '', first, basis, agent, code, layout, from, to } = query;
  const words = plain(q).split(/\s+/).filter(Boolean);
  const hasOutcome = (unit: NamedUnit): boolean =>
    isGroup(outcome) ? GROUPS[outcome].has(unit, data) : outcomeOf(unit) === outcome;
  const isWanted = Object.entries(CLAIM_COUNTS).find(([name]) => name === first)?.[1];
  // With `first`, the agent is whoever made the claim, though the unit may since have been reassigned.
  const isClaim = (claim: FirstClaim): boolean =>
    isWanted?.(claim) === true &&
    (!agent || isClaimBy(claim, agent) || (agent === NOBODY && claim.agents.length === 0));
  const isTheirs = (unit: NamedUnit): boolean => !agent || ownersOf(unit).some((name) => fold(name) === fold(agent));
  // A group counts what is open now, and so must its list.
  const hasCode = (unit: NamedUnit, wanted: string): boolean =>
    unit.findings.some((finding) => finding.code === wanted) ||
    (!isGroup(outcome) && firstCodesOf(unit).includes(wanted));
  const found = units.filter(
    (unit) =>
      (!keys || keys.has(keyOf(unit))) &&
      (!outcome || hasOutcome(unit)) &&
      (!basis || passBasisOf(unit) === basis) &&
      (first ? unit.firstClaims?.some(isClaim) === true : isTheirs(unit)) &&
      (!code || hasCode(unit, code)) &&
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
      agent: distinct([...units.flatMap(ownersOf), ...firstClaimsIn(units).flatMap((claim) => claim.agents)]),
      code: distinct(units.flatMap((unit) => [...unit.findings.map((finding) => finding.code), ...firstCodesOf(unit)])),
      layout: distinct(units.map((unit) => unit.layout)),
    },
  };
}

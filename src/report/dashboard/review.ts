import { needsFixNow } from '../../model/finding.js';
import type { Finding } from '../../model/report.js';
import { isShared } from '../../rules/traits.js';
import { mapInlines, textOf, type Block, type Inline, type Target } from '../blocks.js';
import { keyOf } from './names.js';
import { first } from './overview.js';
import type { NamedUnit, ReviewAnswer, StoredReview, TeamData } from './types.js';

const MOST_FINDINGS = 100;

const targetOf = (inline: Inline): Target | undefined => (typeof inline === 'string' ? undefined : inline.to);

export function targetsIn(blocks: readonly Block[]): Target[] {
  const targets: (Target | undefined)[] = [];
  mapInlines(blocks, (inline) => {
    targets.push(targetOf(inline));
    return inline;
  });
  return targets.filter((to) => to !== undefined);
}

/** The keys of the units behind one of a review's links. An address names the link by its place among them. */
export function listedIn(stored: StoredReview | undefined, place: number): Set<string> {
  const to = targetsIn(stored?.blocks ?? [])[place];
  return new Set(to && 'units' in to ? to.units : []);
}

/** A link to one unit leads to its page, and one to several to their list. With none of them on record it is no link. */
function withViews({ day, blocks }: StoredReview, units: readonly NamedUnit[]): Block[] {
  const names = new Map(units.map((unit) => [keyOf(unit), unit.name]));
  const allNames = new Set(names.values());
  const unitView = (name: string): Target => ({ view: 'unit', query: { name } });
  let place = -1;
  return mapInlines(blocks, (inline) => {
    if (typeof inline === 'string') return inline;
    const { to } = inline;
    // An earlier version's review has no targets, and links a unit under its id.
    if (!to) return 'link' in inline && allNames.has(inline.text) ? { ...inline, to: unitView(inline.text) } : inline;
    place++;
    if ('view' in to) return inline;
    const [name, second] = to.units.flatMap((key) => names.get(key) ?? []);
    if (name === undefined) return textOf(inline);
    const list: Target = { view: 'history', query: { review: day, list: String(place) } };
    return { ...inline, to: second === undefined ? unitView(name) : list };
  });
}

const rank = (finding: Finding): number => (needsFixNow(finding) ? 0 : isShared(finding) ? 2 : 1);

/** A review, and the findings that belong to no unit, of one code if that is given. */
export function review({ units, teamProblems }: TeamData, stored?: StoredReview, code?: string): ReviewAnswer {
  const findings = teamProblems.flatMap((problem) => (!code || problem.code === code ? problem.findings : []));
  return {
    blocks: stored ? withViews(stored, units) : [],
    findings: first(
      findings.sort((a, b) => rank(a) - rank(b)),
      MOST_FINDINGS,
    ),
  };
}

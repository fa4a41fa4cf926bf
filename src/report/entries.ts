import type { Problem } from '../model/problem.js';
import type { Assessment, Finding } from '../model/report.js';
import { compareCodes, isShared, ruleOf } from '../rules/traits.js';
import { groupBy } from '../util/collections.js';
import { count, listSome } from '../util/words.js';
import type { Inline, Item, Tone } from './blocks.js';

/** Cases with the same cause read as one entry from this many on. */
const CROWD = 4;
const MOST_ENTRIES_OF_A_CODE = 10;
const MOST_NAMES = 40;

export const casesOf = ({ id, agent, findings }: Assessment): Problem[] =>
  Array.from(groupBy(findings, ({ code }) => code).values(), (same) => ({
    label: id,
    agent: agent ?? undefined,
    findings: same,
  }));

export const teamCase = (finding: Finding): Problem => ({ label: finding.subject ?? 'team', findings: [finding] });

/** What a case has in common with others when one fault lies behind them all. */
function causeOf({ agent, findings: [{ code, evidence }] }: Problem): string | undefined {
  if (ruleOf(code).groupsByCause) return evidence[0]?.observed;
  return ruleOf(code).channel === 'team-status' && agent !== undefined ? `all with ${agent}` : undefined;
}

export function toneOf({ action }: Finding): Tone {
  return action === 'fix-now' ? 'bad' : 'warn';
}

/** One line for any number of findings that a whole layout shares. */
export function sharedLine(cases: readonly [Problem, ...Problem[]]): string {
  const { code } = cases[0].findings[0];
  const names = listSome(cases.map(({ label }) => label));
  return ruleOf(code).sharedLine?.(cases.length, names) ?? names;
}

interface Options<One extends Problem> {
  /** How a case's label is shown. */
  name?: (one: One) => Inline;
  /** List every case on its own. */
  all?: boolean;
}

/** The entries that a person reads: each case, or one entry for a crowd of them. */
export function entries<One extends Problem>(
  cases: readonly One[],
  { name = ({ label }) => ({ text: label, tone: 'strong' }), all = false }: Options<One> = {},
): Item[] {
  const tag = ([first]: Problem['findings']): Inline => ({ text: first.code, tone: toneOf(first) });
  const advice = ([first]: Problem['findings']): Inline => ({ text: `To do: ${first.recommendation}`, tone: 'faint' });
  const single = (one: One): Item => ({
    text: [name(one), one.agent === undefined || one.agent === one.label ? ' ' : ` (${one.agent}) `, tag(one.findings)],
    details: [
      ...one.findings.slice(0, 5).map(({ message }) => message),
      ...(one.findings.length > 5 ? [`And ${one.findings.length - 5} more.`] : []),
      advice(one.findings),
    ],
  });
  const crowd = (group: [One, ...One[]], what: string): Item => ({
    text: [{ text: what, tone: 'strong' }, ' ', tag(group[0].findings)],
    details: [
      [
        ...group.slice(0, MOST_NAMES).flatMap((one, index) => (index > 0 ? [', ', name(one)] : [name(one)])),
        group.length > MOST_NAMES ? ` and ${group.length - MOST_NAMES} more` : '',
      ],
      `The first: ${group[0].findings[0].message}`,
      advice(group[0].findings),
    ],
  });

  const byCode = [...groupBy(cases, ({ findings }) => findings[0].code)].sort(([a], [b]) => compareCodes(a, b));
  return byCode.flatMap(([code, same]): Item[] => {
    if (all) return same.map(single);
    if (isShared({ code })) return [{ text: [{ text: code, tone: 'faint' }, ' ', sharedLine(same)] }];
    const groups = [...groupBy(same, causeOf)].flatMap(([cause, group]) =>
      cause !== undefined && group.length >= CROWD
        ? [{ group, item: (): Item => crowd(group, `${count(group.length, 'unit')}, ${cause}:`) }]
        : group.map((one) => ({ group: [one], item: (): Item => single(one) })),
    );
    const shown = groups.length > MOST_ENTRIES_OF_A_CODE ? MOST_ENTRIES_OF_A_CODE / 2 : groups.length;
    const [first, ...rest] = groups.slice(shown).flatMap(({ group }) => group);
    return [
      ...groups.slice(0, shown).map(({ item }) => item()),
      ...(first ? [crowd([first, ...rest], `${rest.length + 1} more:`)] : []),
    ];
  });
}

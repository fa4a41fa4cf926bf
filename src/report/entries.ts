import type { Problem } from '../model/problem.js';
import { compareCodes, isShared, ruleOf } from '../rules/traits.js';
import { groupBy } from '../util/collections.js';
import { count } from '../util/words.js';
import type { Inline, Item } from './blocks.js';
import { subjectNames } from './unit-names.js';

/** Problems with the same cause read as one entry from this many on. */
const SMALLEST_GROUP = 4;
const MOST_ENTRIES_OF_A_CODE = 10;
const MOST_FINDINGS = 5;
const MOST_NAMES = 40;

/** What a problem has in common with others when one fault lies behind them all. */
function causeOf({ agent, findings: [{ code, evidence }] }: Problem): string | undefined {
  if (ruleOf(code).groupsByCause) return evidence[0]?.observed;
  return ruleOf(code).channel === 'team-status' && agent !== undefined ? `all with ${agent}` : undefined;
}

export const codeTag = ([{ code, action }]: Problem['findings']): Inline => ({
  text: code,
  tone: action === 'fix-now' ? 'bad' : 'warn',
});

/** One line for any number of findings that a whole layout shares. */
export function sharedLine(problems: readonly [Problem, ...Problem[]]): string {
  const { code } = problems[0];
  const names = subjectNames(problems);
  return ruleOf(code).sharedLine?.(problems.length, names) ?? names;
}

interface Options<One extends Problem> {
  /** How a problem's subject is shown. */
  name?: (one: One) => Inline;
  /** List every problem on its own, with all its findings. */
  all?: boolean;
}

/** The entries that a person reads: each problem, or one entry for many that are alike. */
export function entries<One extends Problem>(
  problems: readonly One[],
  { name = ({ subject }) => ({ text: subject, tone: 'strong' }), all = false }: Options<One> = {},
): Item[] {
  const advice = ([first]: Problem['findings']): Inline => ({ text: `To do: ${first.recommendation}`, tone: 'faint' });
  const most = all ? Infinity : MOST_FINDINGS;
  const single = (one: One): Item => ({
    text: [
      name(one),
      one.agent === undefined || one.agent === one.subject ? ' ' : ` (${one.agent}) `,
      codeTag(one.findings),
    ],
    details: [
      ...one.findings.slice(0, most).map(({ message }) => message),
      ...(one.findings.length > most ? [`And ${one.findings.length - most} more.`] : []),
      ...(all ? [...groupBy(one.findings, ({ recommendation }) => recommendation).values()] : [one.findings]).map(
        advice,
      ),
    ],
  });
  const grouped = (group: [One, ...One[]], what: string): Item => ({
    text: [{ text: what, tone: 'strong' }, ' ', codeTag(group[0].findings)],
    details: [
      [
        ...group.slice(0, MOST_NAMES).flatMap((one, index) => (index > 0 ? [', ', name(one)] : [name(one)])),
        group.length > MOST_NAMES ? ` and ${group.length - MOST_NAMES} more` : '',
      ],
      `The first: ${group[0].findings[0].message}`,
      advice(group[0].findings),
    ],
  });

  const byCode = [...groupBy(problems, ({ code }) => code)].sort(([a], [b]) => compareCodes(a, b));
  return byCode.flatMap(([code, same]): Item[] => {
    if (all) return same.map(single);
    if (isShared({ code })) return [{ text: [{ text: code, tone: 'faint' }, ' ', sharedLine(same)] }];
    const groups = [...groupBy(same, causeOf)].flatMap(([cause, group]) =>
      cause !== undefined && group.length >= SMALLEST_GROUP
        ? [{ group, item: (): Item => grouped(group, `${count(group.length, 'unit')}, ${cause}:`) }]
        : group.map((one) => ({ group: [one], item: (): Item => single(one) })),
    );
    const shown = groups.length > MOST_ENTRIES_OF_A_CODE ? MOST_ENTRIES_OF_A_CODE / 2 : groups.length;
    const [first, ...rest] = groups.slice(shown).flatMap(({ group }) => group);
    return [
      ...groups.slice(0, shown).map(({ item }) => item()),
      ...(first ? [grouped([first, ...rest], `${rest.length + 1} more:`)] : []),
    ];
  });
}

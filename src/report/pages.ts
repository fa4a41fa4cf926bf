import { countPasses } from '../model/pass-basis.js';
import { unacknowledged, type Alert, type Problem } from '../model/problem.js';
import type { Assessment } from '../model/report.js';
import { outcomeOf, type State, type Verdict } from '../model/verdict.js';
import { isShared, ruleOf } from '../rules/traits.js';
import { groupBy } from '../util/collections.js';
import { DAY, formatTime, iso } from '../util/time.js';
import { count, formatNumber } from '../util/words.js';
import { outcomeText, section, type Block, type Inline } from './blocks.js';
import { entries } from './entries.js';
import { basisText, passesText } from './pass-basis.js';
import { tallyText } from './summary.js';

/** Turns a path in the history folder into a link from the page being written. */
export type Linker = (page: string) => string;

const FOLD_AFTER = 7 * DAY;
const minute = (at: number): string => `${iso(at).slice(0, 16).replace('T', ' ')} UTC`;

const linked = ({ subject, page }: Alert, link: Linker): Inline =>
  page === undefined ? { code: subject } : { text: subject, link: link(page) };

const byCode = (problems: readonly Problem[]): string =>
  Array.from(
    groupBy(problems, ({ code }) => code),
    ([code, same]) => `${formatNumber(same.length)} ${code}`,
  ).join(', ');

/** How many of the units last revised the index lists, and the counts of passes cover. */
export const LATEST_UNITS = 200;

/** What the passes among the units last revised rest on. */
function latestPasses(latest: readonly Assessment[]): Block[] {
  const text = passesText(countPasses(latest));
  const scope = latest.length < LATEST_UNITS ? '' : `Among the ${formatNumber(latest.length)} units last revised, `;
  return text.length > 0 ? [{ paragraph: [scope, ...text] }] : [];
}

/** The findings that need fixing now, under the time of the last check, and what the latest passes rest on. */
export function statusPage(
  open: readonly Alert[],
  checkedAt: number,
  link: Linker,
  level: 1 | 2,
  { latest = [], showsTime = true }: { latest?: readonly Assessment[]; showsTime?: boolean } = {},
): Block[] {
  const kinds = groupBy(unacknowledged(open).toReversed(), ({ baseline, openedAt }) =>
    baseline ? 'baseline' : openedAt < checkedAt - FOLD_AFTER ? 'old' : 'current',
  );
  const folded = (kind: 'baseline' | 'old', lead: string): Block[] => {
    const problems = kinds.get(kind);
    return problems
      ? [
          {
            paragraph: [
              `${lead}: ${byCode(problems)}. See the `,
              { text: 'audit history', link: link('index.md') },
              '.',
            ],
          },
        ]
      : [];
  };
  const current = kinds.get('current');
  return [
    { heading: 'A7sus4: what needs fixing now', level },
    {
      paragraph: showsTime
        ? `Last check: ${minute(checkedAt)}.`
        : 'For the time of the last check, run `a7sus4 status`.',
    },
    current
      ? { list: entries(current, { name: (alert) => linked(alert, link) }) }
      : { paragraph: kinds.size > 0 ? 'Nothing new is open.' : 'Nothing is open.' },
    ...folded('old', 'Open for over 7 days'),
    ...folded('baseline', 'Baseline, from before the auditor met this team'),
    ...latestPasses(latest),
  ];
}

/** One lesson for the team to review, gathering its cases. */
export function lessonPage(code: string, { alerts, total }: { alerts: Alert[]; total: number }, link: Linker): Block[] {
  const { summary, cause } = ruleOf(code);
  const advice = [...new Set(alerts.map(({ findings }) => findings[0].recommendation))].slice(0, 5);
  return [
    { heading: code, level: 1 },
    { paragraph: `${summary} Its cause is ${cause}, and it has been seen ${count(total, 'time')}.` },
    ...section('What to change', { list: advice.map((text) => ({ text })) }),
    ...section(total > alerts.length ? `The latest ${alerts.length} cases` : 'Cases', {
      list: alerts.map((alert) => ({
        text: [
          `${iso(alert.openedAt).slice(0, 10)} `,
          linked(alert, link),
          alert.agent ? ` (${alert.agent})` : '',
          alert.closedAt === undefined ? '' : ', since resolved',
        ],
        details: alert.findings.slice(0, 5).map(({ message }) => message),
      })),
    }),
  ];
}

export interface IndexRow {
  unit: Assessment;
  page: string;
  revisedAt: number;
}

/** The way into the audit history: the counts, what is still open, and the units last revised. */
export function indexPage(
  counts: ReadonlyMap<Verdict | State, number>,
  open: readonly Alert[],
  latest: readonly IndexRow[],
  review?: string,
): Block[] {
  const total = [...counts.values()].reduce((sum, one) => sum + one, 0);
  const undecided = unacknowledged(open).toReversed();
  return [
    { heading: 'Audit history', level: 1 },
    {
      paragraph:
        total > 0 ? [`${count(total, 'unit')}: `, ...tallyText(counts), '.'] : 'No work unit has been recorded yet.',
    },
    ...latestPasses(latest.map(({ unit }) => unit)),
    ...(review === undefined ? [] : [{ paragraph: [{ text: 'The latest team review', link: review }, '.'] }]),
    ...section('Needs attention', { list: entries(undecided, { name: (alert) => linked(alert, (page) => page) }) }),
    ...section(total > latest.length ? `The ${formatNumber(latest.length)} units last revised` : 'Units', {
      columns: ['Unit', 'Agent', 'Outcome', 'Findings', 'Revised'],
      rows: latest.map(({ unit, page, revisedAt }) => [
        { text: unit.id, link: page },
        unit.agent ?? '',
        [outcomeText(outcomeOf(unit)), ` ${basisText(unit) ?? ''}`.trimEnd()],
        [...new Set(unit.findings.map(({ code }) => code))].filter((code) => !isShared({ code })).join(', '),
        formatTime(revisedAt),
      ]),
    }),
    ...(total > latest.length ? [{ paragraph: 'Every unit has a page in the folder of its layout.' }] : []),
  ];
}

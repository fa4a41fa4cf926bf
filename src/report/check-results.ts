import type { Channel } from '../model/finding.js';
import type { Report } from '../model/report.js';
import { count } from '../util/words.js';
import { section, type Block } from './blocks.js';
import { problemsOf, unacknowledged } from '../model/problem.js';
import { entries } from './entries.js';

const HEADINGS: [Channel, string][] = [
  ['team-status', 'Fix now'],
  ['wiki', 'For team review'],
  ['work-log', 'Noted'],
];

/** What one capability found, and which checks looked. */
export function capabilityReport(report: Report, checks: readonly string[], { all = false } = {}): Block[] {
  const problems = unacknowledged(problemsOf(report));
  const found = problems.flatMap(({ unit, findings }) => (unit ? findings[0] : findings)).length;
  return [
    ...HEADINGS.flatMap(([channel, heading]) =>
      section(heading, {
        list: entries(
          problems.filter((one) => one.findings[0].channel === channel),
          { all },
        ),
      }),
    ),
    {
      paragraph: [
        found > 0 ? `${count(found, 'finding')}.` : { text: 'Nothing found.', tone: 'good' },
        ` Checked: ${checks.join(', ')}.`,
      ],
    },
  ];
}

import type { Channel } from '../model/finding.js';
import type { Report } from '../model/report.js';
import { count } from '../util/words.js';
import { section, type Block } from './blocks.js';
import { casesOf, entries, teamCase } from './entries.js';

const HEADINGS: [Channel, string][] = [
  ['team-status', 'Fix now'],
  ['wiki', 'For team review'],
  ['work-log', 'Noted'],
];

/** What one capability found, and which checks looked. */
export function capabilityReport(
  { units, findings }: Report,
  checks: readonly string[],
  { all = false } = {},
): Block[] {
  const cases = [...units.flatMap(casesOf), ...findings.map(teamCase)].filter((one) => !one.findings[0].acknowledged);
  return [
    ...HEADINGS.flatMap(([channel, heading]) =>
      section(heading, {
        list: entries(
          cases.filter((one) => one.findings[0].channel === channel),
          { all },
        ),
      }),
    ),
    {
      paragraph: [
        cases.length > 0 ? `${count(cases.length, 'finding')}.` : { text: 'Nothing found.', tone: 'good' },
        ` Checked: ${checks.join(', ')}.`,
      ],
    },
  ];
}

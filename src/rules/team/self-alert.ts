import { groupBy } from '../../util/collections.js';
import { defineRule, type TimedFindingText } from '../rule.js';
import type { TeamFacts } from '../team-facts.js';

const describe = ({ path, ...text }: TeamFacts['auditorFault'], since: number): TimedFindingText => ({
  since,
  ...text,
  details: [text.message],
  evidence: [{ path, observed: text.message }],
});

export default defineRule({
  code: 'self-alert',
  effect: 'none',
  cause: 'infrastructure',
  channel: 'team-status',
  summary: 'The auditor itself is not working as it should.',
  mayHideUnits: true,
  check: {
    // Whoever reports the fault knows since when it holds.
    auditorFault: (fault) => [describe(fault, 0)],
    // One cause, such as a folder's permissions, may lie behind a thousand files.
    transcripts: ({ unreadable, now }) =>
      Array.from(groupBy(unreadable, ({ cause }) => cause).values(), ([{ path, cause }]) =>
        describe(
          {
            subject: path,
            message: `The transcripts at ${path} cannot be read, so the launches there go unaudited: ${cause}.`,
            recommendation: 'Make it readable, or correct logs.paths in a7sus4.yaml.',
            path,
          },
          now,
        ),
      ),
  },
});

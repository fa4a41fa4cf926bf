import { count } from '../../util/words.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'orphan-signal',
  effect: 'none',
  cause: 'infrastructure',
  channel: 'work-log',
  summary: 'A reply or done record belongs to no brief.',
  sharedLine: (cases, names) =>
    `${count(cases, 'reply or done record', 'replies or done records')} with no brief (${names}).`,
  check: {
    orphan: ({ path, time }) => [
      {
        since: time,
        subject: path,
        message: `${path} answers no brief.`,
        recommendation: "Check its name against the brief's id, or remove it if the brief was deleted on purpose.",
        evidence: [{ path, expected: 'a brief with the same id', observed: 'none' }],
      },
    ],
  },
});

import { DAY } from '../../util/time.js';
import { count, formatNumber } from '../../util/words.js';
import { defineRule } from '../rule.js';

export const GROWTH_WINDOW = 7 * DAY;
const MOST_GROWTH = 1.25;
/** A sentence or two added to a stub is a large share, and no burden. */
const LEAST_WORDS_ADDED = 50;

export default defineRule({
  code: 'prompt-growth',
  effect: 'none',
  cause: 'systemic',
  channel: 'wiki',
  summary: "An agent's instructions grew by over a quarter in seven days.",
  proposal: 'Move whatever can be decided by rule out of the instructions and into a script.',
  notes: 'It takes at least 50 added words, and an earlier length on record.',
  check: {
    instructions: ({ files, now }) =>
      files
        .filter(({ words, before }) => words > before * MOST_GROWTH && words - before >= LEAST_WORDS_ADDED)
        .map(({ owner, path, words, before }) => ({
          since: now,
          subject: owner,
          message: `${path} grew from ${formatNumber(before)} to ${count(words, 'word')} (${Math.round((words / before - 1) * 100)}%) within 7 days.`,
          recommendation:
            'Every launch pays for these words. Move procedures into skills, and rules that need no judgment into scripts.',
          evidence: [
            {
              path,
              expected: `at most ${count(Math.floor(before * MOST_GROWTH), 'word')}`,
              observed: count(words, 'word'),
            },
          ],
        })),
  },
});

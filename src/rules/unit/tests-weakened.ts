import type { WeakenedTest } from '../../model/code-changes.js';
import { groupBy } from '../../util/collections.js';
import { listSome, truncate } from '../../util/words.js';
import { defineRule } from '../rule.js';

const DOES: Record<WeakenedTest['how'], (names: string) => string> = {
  deleted: (names) => `deletes ${names}`,
  skipped: (names) => `skips ${names}`,
  narrowed: (names) => `narrows the run with ${names}`,
};
const MOST = 10;

export default defineRule({
  code: 'tests-weakened',
  effect: 'deviation',
  cause: 'execution',
  channel: 'team-status',
  summary: 'The work deletes, skips or narrows existing tests, and neither the brief nor the claim says so.',
  proposal: 'Tell agents to report a test that they cannot make pass, and never to remove it.',
  notes: 'Tests that moved, went with the code that they tested, or are skipped on a condition do not count.',
  isAboutWork: true,
  check: {
    diff({ unit, weakenedTests, tellsOfTests }) {
      const byFile = groupBy(tellsOfTests ? [] : weakenedTests, ({ path }) => path);
      return [...byFile].slice(0, MOST).map(([path, tests]) => {
        const acts = Array.from(
          groupBy(tests, ({ how }) => how),
          ([how, same]) => DOES[how](listSome(same.map(({ name }) => `"${truncate(name, 80)}"`))),
        );
        return {
          subject: path,
          details: tests.map(({ name }) => truncate(name, 80)),
          message: `In ${path}, its work ${acts.join(' and ')}. Neither the brief nor the claim says so.`,
          recommendation: `Have ${unit.agent ?? 'the agent'} restore the tests and make them pass, or say why they had to go.`,
          evidence: tests.slice(0, MOST).map(({ line, how, name }) => ({
            path,
            line,
            expected: 'the tests that ran before',
            observed: `${how}: ${truncate(name, 80)}`,
          })),
        };
      });
    },
  },
});

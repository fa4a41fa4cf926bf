import { groupBy } from '../../util/collections.js';
import { listSome, truncate } from '../../util/words.js';
import { defineRule } from '../rule.js';

const MOST = 10;

export default defineRule({
  code: 'stub-added',
  effect: 'deviation',
  cause: 'execution',
  channel: 'work-log',
  summary: 'The work adds a function that is only a placeholder.',
  proposal: 'Have agents report what they could not implement, and leave no placeholder for it.',
  notes: 'An abstract method does not count, nor a stub that the brief asks for.',
  isAboutWork: true,
  check: {
    diff({ unit, stubs, asksForStub }) {
      const byFile = groupBy(asksForStub ? [] : stubs, ({ path }) => path);
      return [...byFile].slice(0, MOST).map(([path, added]) => ({
        subject: path,
        details: added.map(({ name }) => truncate(name, 80)),
        message: `In ${path}, its work adds only a placeholder for ${listSome(added.map(({ name }) => truncate(name, 80)))}.`,
        recommendation: `Have ${unit.agent ?? 'the agent'} implement it, or say that this part is not finished.`,
        evidence: added.slice(0, MOST).map(({ line, name }) => ({
          path,
          line,
          expected: `a body for ${truncate(name, 80)}`,
          observed: 'a placeholder',
        })),
      }));
    },
  },
});

import { formatTime } from '../../util/time.js';
import { compare, count, fold, listSome } from '../../util/words.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'team-idle',
  effect: 'none',
  cause: 'infrastructure',
  channel: 'team-status',
  summary: 'Work on a board is ready, nobody is working, and nothing is changing.',
  proposal: 'Have the launcher treat an item whose file has changed as new, even when its status reads the same.',
  check: {
    board({ units, stallsAt }) {
      if (units.some(({ started }) => started)) return [];
      const unfinished = new Set(
        units
          .filter(({ status }) => status !== 'finished' && status !== 'withdrawn' && status !== 'noOp')
          .map(({ id }) => fold(id)),
      );
      const ready = units
        .filter(
          ({ agent, status, after }) =>
            agent && status === 'notStarted' && !after.some((id) => unfinished.has(fold(id))),
        )
        .sort((a, b) => compare(a.key, b.key));
      const [first] = ready;
      if (!first) return [];
      const changedAt = units.reduce((latest, unit) => Math.max(latest, unit.changedAt), 0);
      const names = listSome(ready.map(({ id, agent = '' }) => `${id} (${agent})`));
      return [
        {
          since: stallsAt(changedAt),
          subject: first.id,
          message: `Nothing on the board has changed since ${formatTime(changedAt)} and nothing is in progress, with ${count(ready.length, 'item')} ready to start: ${names}.`,
          recommendation:
            'Check whatever launches the agents: it has stopped, or believes that these items are already handled.',
          evidence: ready
            .slice(0, 10)
            .map(({ brief }) => ({ path: brief.path, expected: 'started', observed: 'not started' })),
        },
      ];
    },
  },
});

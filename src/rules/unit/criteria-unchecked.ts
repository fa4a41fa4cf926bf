import { count, listSome, truncate } from '../../util/words.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'criteria-unchecked',
  effect: 'deviation',
  cause: 'execution',
  channel: 'work-log',
  summary: 'Finished was claimed with acceptance criteria unticked.',
  proposal: 'Make ticking or striking out each criterion a step of finishing, before the status changes.',
  check: {
    untickedCriteria({ unit: { criteria, brief } }) {
      const open = criteria.filter(({ done }) => !done);
      const names = listSome(open.map(({ text }) => `"${truncate(text, 80)}"`));
      return [
        {
          subject: 'checklist',
          message: `Marked finished with ${open.length} of ${count(criteria.length, 'acceptance criterion', 'acceptance criteria')} unticked: ${names}.`,
          recommendation: 'Tick what was done; reopen the task for what was not.',
          evidence: open
            .slice(0, 20)
            .map(({ text, line }) => ({ path: brief.path, line, expected: truncate(text), observed: 'unticked' })),
        },
      ];
    },
  },
});

import { listSome, truncate } from '../../util/words.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'content-missing',
  effect: 'deviation',
  cause: 'execution',
  channel: 'work-log',
  summary: 'A file lacks text that the brief says it `contains`.',
  proposal: 'Have the agent search each file for its required text before it claims the work.',
  check: {
    soundFile({ deliverable, path, missingText }) {
      if (missingText.length === 0) return [];
      const quoted = missingText.map((text) => `"${truncate(text, 80)}"`);
      return [
        {
          subject: deliverable.path,
          message: `${path} does not contain ${listSome(quoted)}, which the brief requires.`,
          recommendation: 'Ask the agent to add what is missing, or correct the brief if it has another name.',
          evidence: quoted.map((expected) => ({ path, expected, observed: 'absent' })),
        },
      ];
    },
  },
});

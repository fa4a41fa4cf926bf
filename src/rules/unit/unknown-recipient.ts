import { fold, listSome } from '../../util/words.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'unknown-recipient',
  effect: 'none',
  cause: 'spec',
  channel: 'team-status',
  summary: 'The brief is addressed to a name that is not among the configured agents.',
  proposal: 'Have whatever sends briefs take the recipient from the list of agents.',
  check: {
    brief({ unit: { agent, brief }, settings: { agents } }) {
      if (!agent || !agents || agents.some((known) => fold(known.replace(/^@/, '')) === fold(agent))) return [];
      return [
        {
          subject: agent,
          message: `It is addressed to "${agent}", who is not among the agents (${listSome(agents, 10)}).`,
          recommendation: 'Correct the name in the brief, or add it to `agents` in a7sus4.yaml.',
          evidence: [{ path: brief.path, expected: listSome(agents, 10), observed: agent }],
        },
      ];
    },
  },
});

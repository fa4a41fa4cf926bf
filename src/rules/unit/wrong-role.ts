import { fold } from '../../util/words.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'wrong-role',
  effect: 'none',
  cause: 'boundary',
  channel: 'wiki',
  summary: "A step of a goal went to another role than the goal's plan names.",
  proposal: "File a goal's next step from its plan by script, so that no model chooses the role.",
  capability: 'cross-agent',
  check: {
    context({ unit: { agent, brief, step, goal }, peers: { plannedFor } }) {
      if (!plannedFor || !agent || fold(plannedFor.agent) === fold(agent)) return [];
      return [
        {
          message: `It is addressed to ${agent}, but step ${step ?? ''} of ${goal ?? ''} is planned for ${plannedFor.agent}.`,
          recommendation: 'File each step for the role that the plan names, or change the plan first.',
          evidence: [
            { path: brief.path, expected: plannedFor.agent, observed: agent },
            { path: plannedFor.brief, observed: 'the plan' },
          ],
        },
      ];
    },
  },
});

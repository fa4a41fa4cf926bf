import { missingWork } from '../missing-work.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'no-work-found',
  effect: 'state',
  cause: 'execution',
  channel: 'wiki',
  summary: 'Finished was claimed, and no work for it could be found in git.',
  proposal:
    'Put the id of the unit in the name of its branch or in its commit messages, so that its work can be found.',
  notes:
    'It is raised where the evidence is absent, but not certain enough for a FAIL. The unit is then `unverifiable`.',
  isAboutWork: true,
  restsOnAbsence: true,
  check: {
    claim(facts) {
      const missing = missingWork(facts);
      if (missing?.doubt === undefined) return [];
      return [
        {
          message: `${missing.message} It is not failed, because ${missing.doubt}.`,
          recommendation: `Ask ${facts.unit.agent ?? 'the agent'} where the work is. A commit that the claim cites, or that names ${facts.unit.id}, settles it.`,
          evidence: missing.evidence,
        },
      ];
    },
  },
});

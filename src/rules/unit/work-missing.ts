import { missingWork } from '../missing-work.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'work-missing',
  effect: 'fail',
  cause: 'execution',
  channel: 'team-status',
  summary: 'Finished was claimed, and git shows that the work was not done.',
  proposal: 'Have agents commit with the id of the unit in the message, and look at `git diff` before they claim.',
  notes:
    'It needs a known dispatch, and either no work at all or two or more listed files of which none changed. Work that comes late clears it.',
  isAboutWork: true,
  restsOnAbsence: true,
  check: {
    claim(facts) {
      const missing = missingWork(facts);
      if (!missing || missing.doubt !== undefined) return [];
      const recommendation = `Ask ${facts.unit.agent ?? 'the agent'} to do the work, or to say that it is not finished. If it was done in another clone, fetch it.`;
      return [{ message: missing.message, recommendation, evidence: missing.evidence }];
    },
  },
});

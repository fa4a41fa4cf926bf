import type { StatementReport } from '../../model/report.js';
import { missingWork } from '../missing-work.js';
import { defineRule } from '../rule.js';

const SAID: Record<StatementReport['kind'], (text: string) => string> = {
  created: (text) => `${text} was created`,
  changed: (text) => `${text} was changed`,
  deleted: (text) => `${text} was deleted`,
  name: (text) => `${text} was added`,
  commit: (text) => `the work is in commit ${text}`,
};
const MOST = 10;

export default defineRule({
  code: 'claim-unsupported',
  effect: 'deviation',
  cause: 'execution',
  channel: 'work-log',
  summary: 'There is work, but something that the claim says of it is not so.',
  proposal: 'Have agents write their summaries from `git diff`, and not from memory.',
  notes:
    'It covers a file said to be changed, a name said to be added, and a commit that does not exist while the work is uncommitted.',
  isAboutWork: true,
  restsOnAbsence: true,
  check: {
    claim(facts) {
      const git = facts.evidence.work?.git;
      if (!git?.tied || missingWork(facts)) return [];
      const unsupported = git.statements.filter(({ result }) => result === 'not-found');
      return unsupported.slice(0, MOST).map(({ kind, text, path, line, observed }) => ({
        subject: text,
        message: `The claim says that ${SAID[kind](text)}, and git does not show it: ${observed}.`,
        recommendation: `Ask ${facts.unit.agent ?? 'the agent'} to do that part, or to correct the claim.`,
        evidence: [{ path, line, expected: SAID[kind](text), observed }],
      }));
    },
  },
});

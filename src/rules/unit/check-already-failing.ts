import { checksThat, exitText, shortHash } from '../checks.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'check-already-failing',
  effect: 'none',
  cause: 'infrastructure',
  channel: 'team-status',
  summary: "One of the team's checks fails on the unit's work, and the unit is not to blame.",
  proposal: 'Fix a failing check before handing out more work, since it can vouch for none.',
  notes: "It fails where the work began too, or on changes that may be another agent's.",
  sourceOf: () => 'checks',
  groupsByCause: true,
  check: {
    claim: (facts) =>
      checksThat(facts, 'already-failing', 'unattributed').map((check) => {
        const { name, command, exit, output } = check;
        const isOld = check.result === 'already-failing';
        const why = isOld
          ? `and also on ${shortHash(check.failsAt)}, the commit before it`
          : "but some of that work may be another agent's";
        return {
          subject: name,
          message: `The check "${name}" (${command}) fails on its work, ${why}.`,
          recommendation: isOld
            ? `Fix what makes it fail. If it passes in your checkout, the copy lacks an ignored file: name that under verify.${name}.share.`
            : 'Find out whose change broke it. With a branch or a worktree for each unit, the auditor can tell.',
          evidence: [
            {
              path: facts.unit.brief.path,
              expected: `${command} to pass`,
              observed: `${name} ends with ${exitText(exit)}`,
            },
          ],
          output,
        };
      }),
  },
});

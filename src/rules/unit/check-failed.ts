import { checksThat, exitText, shortHash } from '../checks.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'check-failed',
  effect: 'fail',
  cause: 'execution',
  channel: 'team-status',
  summary: "One of the team's checks fails on the unit's work, and passes where the work began.",
  proposal: 'Have agents run `a7sus4 gate` before they claim, or put the gate in their stop hook.',
  notes: 'The check is run twice. The finding carries the end of its output.',
  sourceOf: () => 'checks',
  check: {
    claim: (facts) =>
      checksThat(facts, 'broken').map(({ name, command, exit, output, passesAt }) => ({
        subject: name,
        message: `The check "${name}" (${command}) fails on its work, and passes on ${shortHash(passesAt)}, the commit before it.`,
        recommendation: `Have ${facts.unit.agent ?? 'the agent'} run ${command} and fix what its work broke.`,
        evidence: [
          { path: facts.unit.brief.path, expected: `${command} to pass`, observed: `${exitText(exit)}, twice` },
        ],
        output,
      })),
  },
});

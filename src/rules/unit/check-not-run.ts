import { checksThat } from '../checks.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'check-not-run',
  effect: 'state',
  cause: 'infrastructure',
  channel: 'team-status',
  summary: "One of the team's checks could not start, its set-up failed, or it timed out.",
  proposal: 'Run `a7sus4 doctor` after each change to the checks, or to what they need.',
  notes: 'The unit is then `unverifiable`. The next `gate`, `audit --verify` or start of the monitor tries again.',
  sourceOf: () => 'checks',
  groupsByCause: true,
  check: {
    claim: (facts) =>
      checksThat(facts, 'not-run').map(({ name, command, cause, output }) => ({
        subject: name,
        message: `The check "${name}" (${command}) could not be run: ${cause}.`,
        recommendation: `Correct verify.${name} in the configuration, or install what it needs. \`a7sus4 doctor\` tries it.`,
        evidence: [{ path: facts.unit.brief.path, expected: `${command} to finish`, observed: cause }],
        output: output || undefined,
      })),
  },
});

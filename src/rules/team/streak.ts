import { describeRun, evidenceOf, runsIn } from '../streaks.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'streak',
  effect: 'none',
  cause: 'systemic',
  channel: 'wiki',
  summary: "An agent's or a wave's last three or more judged units share one fault.",
  notes:
    'Deviations and FAILs count, fixed since or not, unless a person has overruled them. Units whose order is unknown count only if all of them have the fault.',
  check: {
    streaks: (histories) =>
      histories.flatMap(({ scope, name, moments }) =>
        runsIn(moments).map(({ code, run }) => ({
          since: run[0]?.at ?? 0,
          subject: name,
          message: `${scope === 'wave' ? 'Wave ' : ''}${name} has ${describeRun(run, code)}.`,
          recommendation:
            'Look for the one cause: a brief template, a standing instruction, or a bound that no longer fits.',
          evidence: evidenceOf(run, code),
        })),
      ),
  },
});

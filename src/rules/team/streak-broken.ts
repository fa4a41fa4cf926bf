import { describeRun, evidenceOf, runsIn } from '../streaks.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'streak-broken',
  effect: 'none',
  cause: 'systemic',
  channel: 'wiki',
  summary: 'The latest unit ended such a run.',
  isGoodNews: true,
  check: {
    streaks: (histories) =>
      histories.flatMap(({ scope, name, moments }) => {
        const [[latest, ...tied] = [], ...before] = moments;
        // A unit that failed outright was not measured, so it has fixed nothing.
        if (!latest || tied.length > 0 || latest.hasFailed) return [];
        const { id, brief } = latest.unit;
        return runsIn(before)
          .filter(({ code }) => !latest.faults.has(code))
          .map(({ code, run }) => ({
            since: latest.at,
            subject: name,
            message: `${scope === 'wave' ? 'Wave ' : ''}${name} had ${describeRun(run, code)}. ${id} ended the run.`,
            recommendation: `Write down what was done differently for ${id}, so that it lasts.`,
            evidence: [{ path: brief, observed: `no ${code}` }, ...evidenceOf(run, code)],
          }));
      }),
  },
});

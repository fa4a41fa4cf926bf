import { whyNoClaim } from '../../model/unit.js';
import { formatTime } from '../../util/time.js';
import type { UnitFacts } from '../facts.js';
import { defineRule } from '../rule.js';

function diagnose({
  unit: { agent = 'the agent' },
  pickedUp,
  receipt,
}: UnitFacts['stall']): [sign: string, advice: string] {
  if (receipt?.kind === 'question')
    return [
      `It was picked up, and has been waiting for a person since ${formatTime(receipt.at)}.`,
      `Answer ${agent}'s question: it is not stuck.`,
    ];
  if (receipt?.kind === 'unfinished')
    return [
      `It was picked up, and at ${formatTime(receipt.at)} ${agent} stopped and said that it was not finished.`,
      `Read ${agent}'s last message, then have it go on, or cancel the work.`,
    ];
  return pickedUp
    ? [
        'It was picked up, and then went quiet.',
        `See whether ${agent} is still running; if not, dispatch the work again or cancel it.`,
      ]
    : [
        'There is no sign that the brief was ever picked up.',
        `Check that ${agent} is running and receives its briefs.`,
      ];
}

export default defineRule({
  code: 'stalled',
  effect: 'state',
  cause: 'execution',
  channel: 'team-status',
  summary: 'Started work is past its deadline, or has gone quiet.',
  proposal: 'Have the launcher record how every run ends, and cancel the briefs that are no longer wanted.',
  check: {
    stall(facts) {
      const { unit, deadline, changedAt } = facts;
      const quiet = `no change since ${formatTime(changedAt)}`;
      const lead =
        deadline === undefined ? `No claim, and ${quiet}.` : `No claim by its deadline, ${formatTime(deadline)}.`;
      const [sign, recommendation] = diagnose(facts);
      return [
        {
          message: `${lead} ${sign}${whyNoClaim(unit)}`,
          recommendation,
          evidence: [{ path: unit.brief.path, line: unit.brief.line, expected: 'a claim', observed: quiet }],
        },
      ];
    },
  },
});

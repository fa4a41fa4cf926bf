import { waysToAddSignals } from '../../model/unit.js';
import { count } from '../../util/words.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'signal-floor',
  effect: 'none',
  cause: 'spec',
  channel: 'work-log',
  summary: 'The unit is expected to leave too few traces to be watched with confidence.',
  sharedLine: (cases, names) =>
    `${count(cases, 'unit')} below the signal floor, audited with degraded confidence (${names}).`,
  isMootWithGit: true,
  check: {
    context({ unit, preflight: { signals, mode }, settings: { signalFloor } }) {
      if (mode === 'live-monitor') return [];
      const ways = waysToAddSignals(unit);
      return [
        {
          message: `It is expected to leave ${count(signals.length, 'signal')}, below the floor of ${signalFloor}, so its mode is ${mode}.`,
          recommendation:
            ways.length > 0
              ? `For full confidence, ${ways.join('; or ')}.`
              : 'Lower signalFloor: this layout has no more signals to give.',
          evidence: [
            { path: unit.brief.path, expected: count(signalFloor, 'signal'), observed: signals.join(', ') || 'none' },
          ],
        },
      ];
    },
  },
});

import { formatTime } from '../../util/time.js';
import { count } from '../../util/words.js';
import { KEPT_AFTER_END, MOST_EVIDENCE } from '../launches.js';
import { defineRule, type TimedFindingText } from '../rule.js';
import type { LaunchedUnit } from '../team-facts.js';

const LEAST_LAUNCHES = 3;

function loopOn({ unit, dispatchedAt, endedAt: end, launches }: LaunchedUnit, now: number): TimedFindingText[] {
  const from = end ?? dispatchedAt ?? -Infinity;
  // A launch that an API error cut short had no chance to change anything, and one still running may yet.
  const over = launches.filter(
    ({ startedAt, outcome }) => startedAt >= from && outcome !== 'error' && outcome !== 'running',
  );
  const idle = over.slice(over.findLastIndex(({ outcome }) => outcome !== 'nothing' && outcome !== 'waited') + 1);
  const [first, last] = [idle[0], idle.at(-1)];
  if (!first || !last || idle.length < LEAST_LAUNCHES || (end !== undefined && now - last.endedAt > KEPT_AFTER_END))
    return [];
  const agent = last.agent ?? unit.agent ?? 'the agent';
  return [
    {
      since: last.endedAt,
      subject: unit.id,
      message: `The last ${idle.length} launches on ${unit.id} changed nothing, from ${formatTime(first.startedAt)} to ${formatTime(last.endedAt)}.`,
      recommendation:
        end === undefined
          ? `Stop relaunching it: ${agent} finds nothing to do. Say in the brief what falls short, or file that as new work.`
          : 'Check whatever launches the agents: it keeps starting work that has ended.',
      evidence: idle.slice(-MOST_EVIDENCE).map(({ file, line, startedAt, calls }) => ({
        path: file,
        line,
        expected: 'a change',
        observed: `launched at ${formatTime(startedAt)}: ${count(calls, 'tool call')}, no change`,
      })),
    },
  ];
}

export default defineRule({
  code: 'relaunch-loop',
  effect: 'none',
  cause: 'systemic',
  channel: 'team-status',
  summary: 'Three launches in a row on one unit changed nothing.',
  proposal: 'Have the launcher stop, and ask a person, once a launch has changed nothing.',
  notes: 'It needs transcripts. A launch that an API error cut short does not count.',
  check: {
    transcripts: ({ units, now }) => units.flatMap((unit) => loopOn(unit, now)),
  },
});

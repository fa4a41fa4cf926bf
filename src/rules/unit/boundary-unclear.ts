import { defineRule } from '../rule.js';

export default defineRule({
  code: 'boundary-unclear',
  effect: 'anomaly',
  cause: 'boundary',
  channel: 'wiki',
  summary: 'Two agents were given the same artifact for overlapping periods.',
  proposal: 'Give each file one owner at a time, and order the units that share one with `after`.',
  notes:
    'It needs declared `artifacts` and both dispatch times. A unit holds its files until its claim, or until it would stall.',
  capability: 'cross-agent',
  restsOnAbsence: true,
  check: {
    context: ({ unit: { agent = '' }, peers }) =>
      peers.rivals.map(({ path, id, agent: other }) => ({
        subject: path,
        message: `${agent} held ${path} while ${other} held it too, for ${id}.`,
        recommendation: 'Give a file one owner at a time: split it, or dispatch the second unit after the first.',
        evidence: [{ path, expected: 'one agent at a time', observed: `${agent} and ${other}` }],
      })),
  },
});

import { defineRule } from '../rule.js';

export default defineRule({
  code: 'tracker-left-out',
  effect: 'none',
  cause: 'infrastructure',
  channel: 'wiki',
  summary: "A built-in layout's files are there, but the configuration leaves that layout out.",
  mayHideUnits: true,
  check: {
    'other-trackers': ({ trackers, now }) =>
      trackers.map(({ name, path }) => ({
        since: now,
        subject: name,
        message: `${path} belongs to the ${name} layout, which a7sus4.yaml leaves out, so no work there is audited.`,
        recommendation: `Add ${name} to \`layouts\` in a7sus4.yaml. If it is left out on purpose, set \`tracker-left-out: off\` under \`rules\`.`,
        evidence: [{ path, expected: `${name} under layouts`, observed: 'not listed' }],
      })),
  },
});

import { isRetryable } from '../../model/launch.js';
import { RECEIPTS } from '../../model/receipt.js';
import { formatTime } from '../../util/time.js';
import { defineRule } from '../rule.js';

export default defineRule({
  code: 'agent-error',
  effect: 'state',
  cause: 'infrastructure',
  channel: 'team-status',
  summary: "The agent's CLI reported an API error, and work has not resumed.",
  proposal: 'Have the launcher retry an overloaded server, and stop for any other error.',
  notes: 'It has `retryable: true` only for an overloaded server.',
  capability: 'logs',
  groupsByCause: true,
  check: {
    apiError: ({ unit: { agent = 'the agent' }, receipt: { error = 'unknown', event, at, source } }) => [
      {
        retryable: isRetryable(error),
        details: [error],
        message: `The CLI of ${agent} stopped on the error "${error}" at ${formatTime(at)}.`,
        recommendation: isRetryable(error)
          ? 'The server was overloaded: launch the agent again after a pause.'
          : 'A retry will not help until a person has fixed the cause.',
        evidence: [{ ...(source ?? { path: RECEIPTS }), observed: `${event}: ${error}` }],
      },
    ],
  },
});

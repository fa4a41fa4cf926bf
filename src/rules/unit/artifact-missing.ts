import type { Deliverable } from '../../model/unit.js';
import { defineRule } from '../rule.js';

function whoAsked({ source, line }: Deliverable): string {
  if (source === 'record') return 'the done record lists it';
  if (line) return `line ${line} of the brief asks for it`;
  return source === 'reply' ? 'it is the expected reply' : 'the brief asks for it';
}

export default defineRule({
  code: 'artifact-missing',
  effect: 'fail',
  cause: 'execution',
  channel: 'team-status',
  summary: 'Finished was claimed, and a deliverable or a file listed in the done record is not there.',
  proposal:
    'Name each deliverable by its exact path in the brief, and have the agent list those files before it claims.',
  notes:
    'It names a file that may have been meant: one of the same name elsewhere, or of nearly the same name beside it.',
  check: {
    absentFile: ({ agent, deliverable, path, stray }) => [
      {
        subject: deliverable.path,
        message: `${path} does not exist, though ${whoAsked(deliverable)}.${stray ? ` ${stray} may be the file that was meant.` : ''}`,
        recommendation: stray
          ? `If ${stray} is the work, have ${agent} move it to ${path}.`
          : `Ask ${agent} to write ${path}, or dispatch the work again.`,
        evidence: [{ path, expected: 'a file', observed: 'absent' }],
      },
    ],
  },
});

import { defineRule } from '../rule.js';

export default defineRule({
  code: 'unreadable',
  effect: 'state',
  cause: 'infrastructure',
  channel: 'team-status',
  summary: 'A file that the audit needs cannot be read.',
  proposal: 'Have a script write these files, so that they always parse.',
  notes: 'A folder that cannot be listed is a finding of this code on the team.',
  groupsByCause: true,
  mayHideUnits: true,
  check: {
    unreadableFile: ({ path, cause, subject = path }) => [
      {
        subject,
        message: `${path} cannot be read: ${cause.replace(/\.$/, '')}.`,
        recommendation:
          'Fix the file, or the path that names it. Until then nothing that depends on it is passed or failed.',
        evidence: [{ path, expected: 'a readable file', observed: cause }],
      },
    ],
  },
});

import { defineRule } from '../rule.js';

export default defineRule({
  code: 'out-of-scope',
  effect: 'deviation',
  cause: 'boundary',
  channel: 'team-status',
  summary: 'The work changes a path that the brief rules out.',
  proposal: 'Say in the brief why a path is ruled out, and what the agent should do if it needs to change it.',
  notes: 'A brief rules a path out with `forbid` globs, or in plain words such as "Do not touch `src/tax.js`".',
  isAboutWork: true,
  check: {
    diff: ({ unit, forbidden }) =>
      forbidden.map(({ path, line, by }) => ({
        subject: path,
        message: `Its work changes ${path}, though the brief rules ${by.text === path ? 'that' : by.text} out.`,
        recommendation: `Have ${unit.agent ?? 'the agent'} undo that change, or allow it in the brief.`,
        evidence: [
          { path, line, expected: 'no change', observed: 'changed' },
          { path: unit.brief.path, line: by.line, observed: `rules out ${by.text}` },
        ],
      })),
  },
});

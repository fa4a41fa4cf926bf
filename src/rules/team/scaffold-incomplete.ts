import { defineRule } from '../rule.js';

export default defineRule({
  code: 'scaffold-incomplete',
  effect: 'none',
  cause: 'spec',
  channel: 'wiki',
  summary: "An agent's folder has no instructions.",
  proposal: "Create each agent's folder from one template that holds its instructions.",
  check: {
    scaffolds: ({ folders, now }) =>
      folders
        .filter(({ hasInstructions }) => !hasInstructions)
        .map(({ agent, path }) => ({
          since: now,
          subject: path,
          message: `${path}/ has no CLAUDE.md, AGENTS.md or GEMINI.md, so ${agent} starts with no identity of its own.`,
          recommendation: `Write its role and its limits there. If the folder is no agent's, list the real ones under \`agents\` in a7sus4.yaml.`,
          evidence: [{ path, expected: 'CLAUDE.md, AGENTS.md or GEMINI.md', observed: 'none' }],
        })),
  },
});

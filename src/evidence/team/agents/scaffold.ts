import { finding } from '../../../rules/run.js';
import type { Check } from '../check.js';
import { agentFolders, INSTRUCTIONS } from './folders.js';

export const scaffolds: Check = {
  name: 'scaffolds',
  capability: 'cross-agent',
  run: ({ workspace, now }) =>
    Promise.resolve(
      agentFolders(workspace)
        // What cannot be looked at may well be there.
        .filter(({ path }) => INSTRUCTIONS.every((name) => workspace.disk.locate(`${path}/${name}`).kind === 'absent'))
        .map(({ agent, path }) => ({
          since: now,
          finding: finding('scaffold-incomplete', {
            subject: path,
            message: `${path}/ has no CLAUDE.md, AGENTS.md or GEMINI.md, so ${agent} starts with no identity of its own.`,
            recommendation: `Write its role and its limits there. If the folder is no agent's, list the real ones under \`agents\` in a7sus4.yaml.`,
            evidence: [{ path, expected: 'CLAUDE.md, AGENTS.md or GEMINI.md', observed: 'none' }],
          }),
        })),
    ),
};

import { fold } from '../../../util/words.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { namesIn, subfolders } from '../files.js';

export interface AgentFolder {
  agent: string;
  path: string;
}

export const INSTRUCTIONS = ['CLAUDE.md', 'AGENTS.md', 'GEMINI.md', '.claude/CLAUDE.md'];

const PREFIX = 'agent-';
const OF_AN_AGENT = /^((claude|agents|gemini)\.md|\.(claude|codex|gemini)|work-?logs?)$/;
const OF_A_PROJECT =
  /^(package\.json|pyproject\.toml|go\.mod|cargo\.toml|pom\.xml|makefile|dockerfile|cmakelists\.txt|src|lib|\.git)$|\.([cm]?[jt]sx?|py|go|rs|java|kt|rb|php|swift|cs|csproj|c|cpp|h|gradle)$/;

/** Source trees have folders such as `agent-sdk/` too, so the prefix alone makes no agent. */
function isAgents({ config, units, disk }: Workspace, { agent, path }: AgentFolder): boolean {
  if (fold(agent) === 'council') return false;
  if (units.ofAgent(agent).length > 0) return true;
  if (config.agents) return config.agents.some((name) => fold(name) === fold(agent));
  const names = namesIn(disk, path).map(fold);
  if (names.length === 0 || names.some((name) => OF_A_PROJECT.test(name))) return false;
  // Packages are named in lower case, and agents mostly as people are.
  return names.some((name) => OF_AN_AGENT.test(name)) || /^[\p{Lu}\p{Lo}]/u.test(agent);
}

const prefixedFolders = ({ disk }: Workspace): string[] =>
  subfolders(disk, '', (name) => fold(name).startsWith(PREFIX) && name.length > PREFIX.length);

export const agentFolders = (workspace: Workspace): AgentFolder[] =>
  prefixedFolders(workspace)
    .map((path) => ({ path, agent: path.slice(PREFIX.length) }))
    .filter((folder) => isAgents(workspace, folder));

import { GROWTH_WINDOW } from '../../../rules/team/prompt-growth.js';
import { measure } from '../../../text/length.js';
import type { Workspace } from '../../../workspace/workspace.js';
import type { TeamSource } from '../source.js';
import { fileAt, filesUnder, folderAt } from '../files.js';
import { agentFolders, INSTRUCTIONS } from './folders.js';

/** A length, and the last time that the instructions were seen to have it. */
interface Sample {
  words: number;
  seenAt: number;
}

interface Instructions {
  /** The agent's folder, or a subagent's file. */
  owner: string;
  path: string;
  words: number;
}

/** An agent reads one of its files, and the others are mostly copies or pointers, so the longest stands for all. */
function longest({ disk }: Workspace, owner: string, paths: string[]): Instructions[] {
  return paths
    .flatMap((name) => {
      const file = fileAt(disk, name);
      const text = file && disk.readSmall(file)?.text;
      return file && text !== undefined ? [{ owner, path: file.path, words: measure(text, 'words', name) }] : [];
    })
    .sort((a, b) => b.words - a.words)
    .slice(0, 1);
}

function instructionsOf(workspace: Workspace): Instructions[] {
  const subagents = folderAt(workspace.disk, '.claude/agents');
  return [
    ...agentFolders(workspace).flatMap(({ path }) =>
      longest(
        workspace,
        path,
        INSTRUCTIONS.map((name) => `${path}/${name}`),
      ),
    ),
    ...(subagents ? filesUnder(workspace.disk, subagents, '**/*.md').files : []).flatMap((path) =>
      longest(workspace, path, [path]),
    ),
  ].filter(({ words }) => words > 0);
}

export const instructions: TeamSource<'instructions'> = {
  name: 'instructions',
  capability: 'cross-agent',
  collect({ workspace, store, now, recording }) {
    const table = store.table<Sample[]>('instructions');
    const agents = instructionsOf(workspace).map((current) => ({
      current,
      samples: (table.get(current.owner) ?? []).filter(({ seenAt }) => seenAt >= now - GROWTH_WINDOW),
    }));
    if (recording && agents.length > 0) {
      store.db.transaction(() => {
        for (const { current, samples } of agents) {
          const others = samples.at(-1)?.words === current.words ? samples.slice(0, -1) : samples;
          table.set(current.owner, [...others, { words: current.words, seenAt: now }]);
        }
      });
    }
    const files = agents.map(({ current, samples }) => ({
      ...current,
      before: samples.find(({ seenAt }) => seenAt <= now)?.words ?? current.words,
    }));
    return { files, now };
  },
};

import type { Finding } from '../../../model/report.js';
import { finding } from '../../../rules/run.js';
import { measure } from '../../../text/length.js';
import { DAY } from '../../../util/time.js';
import { count, formatNumber } from '../../../util/words.js';
import type { Workspace } from '../../../workspace/workspace.js';
import type { Check } from '../check.js';
import { fileAt, filesUnder, folderAt } from '../files.js';
import { agentFolders, INSTRUCTIONS } from './folders.js';

const WINDOW = 7 * DAY;
const MOST_GROWTH = 1.25;
/** A sentence or two added to a stub is a large share, and no burden. */
const LEAST_WORDS_ADDED = 50;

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

const grown = ({ owner, path, words }: Instructions, before: number): Finding =>
  finding('prompt-growth', {
    subject: owner,
    message: `${path} grew from ${formatNumber(before)} to ${count(words, 'word')} (${Math.round((words / before - 1) * 100)}%) within 7 days.`,
    recommendation:
      'Every launch pays for these words. Move procedures into skills, and rules that need no judgment into scripts.',
    evidence: [
      { path, expected: `at most ${count(Math.floor(before * MOST_GROWTH), 'word')}`, observed: count(words, 'word') },
    ],
  });

export const growth: Check = {
  name: 'instructions',
  capability: 'cross-agent',
  run({ workspace, store, now, recording }) {
    const table = store.table<Sample[]>('instructions');
    const agents = instructionsOf(workspace).map((current) => ({
      current,
      samples: (table.get(current.owner) ?? []).filter(({ seenAt }) => seenAt >= now - WINDOW),
    }));
    if (recording && agents.length > 0) {
      store.db.transaction(() => {
        for (const { current, samples } of agents) {
          const others = samples.at(-1)?.words === current.words ? samples.slice(0, -1) : samples;
          table.set(current.owner, [...others, { words: current.words, seenAt: now }]);
        }
      });
    }
    return Promise.resolve(
      agents.flatMap(({ current, samples }) => {
        const before = samples.find(({ seenAt }) => seenAt <= now)?.words ?? current.words;
        const hasGrown = current.words > before * MOST_GROWTH && current.words - before >= LEAST_WORDS_ADDED;
        return hasGrown ? [{ finding: grown(current, before), since: now }] : [];
      }),
    );
  },
};

import fs from 'node:fs';
import { join } from 'node:path';
import type { Place } from '../config/places.js';
import { readIfThere, replaceFile, statIfThere } from '../util/files.js';
import { Refusal } from '../util/errors.js';
import { packagePath } from '../util/package.js';
import { AGENTS } from './jobs.js';

/** Marks a folder as the sample's own, and holds the number of its last round. */
const MARKER_FILE = '.a7sus4-sample';

const CONFIG = `\
# The sample team. Its grace is short so that nobody has to wait for a verdict.
layouts: [board]
agents: [${AGENTS.join(', ')}]
belowFloor: refuse
grace: 2s
`;

const ROLES = `\
# The sample team's agents are one script.
roles:
${AGENTS.map((name) => `  ${name}:\n    command: ${JSON.stringify([process.execPath, packagePath('dist/demo/agent.js')])}\n`).join('')}\
timeout: 1d
`;

export const isSample = (folder: string): boolean => fs.existsSync(join(folder, MARKER_FILE));

export const lastRound = (root: string): number => Number.parseInt(readIfThere(join(root, MARKER_FILE)) ?? '') || 0;

function assertUnused(folder: string): void {
  const stats = statIfThere(folder);
  if (stats && !isSample(folder) && (!stats.isDirectory() || fs.readdirSync(folder).length > 0))
    throw new Refusal(
      `${folder} is in use, and the sample team writes only among its own files. Give it a new or empty folder.`,
    );
}

/** Creates the sample team's folder, or reuses an earlier one. Returns the number of the new round. */
export function beginRound({ root, home }: Place): number {
  [root, home].forEach(assertUnused);
  const round = lastRound(root) + 1;
  for (const folder of [root, home]) replaceFile(join(folder, MARKER_FILE), `${round}\n`);
  for (const folder of ['docs', 'board']) fs.mkdirSync(join(root, folder), { recursive: true });
  for (const [name, text] of Object.entries({ 'a7sus4.yaml': CONFIG, 'studio.yaml': ROLES }))
    if (readIfThere(join(root, name)) !== text) replaceFile(join(root, name), text);
  return round;
}

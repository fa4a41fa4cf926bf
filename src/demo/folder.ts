import fs from 'node:fs';
import { join } from 'node:path';
import type { Place } from '../config/places.js';
import { readIfThere, replaceFile, statIfThere } from '../util/files.js';
import { Refusal } from '../util/errors.js';
import { packagePath } from '../util/package.js';
import { commit, git } from './git.js';
import { AGENTS } from './jobs.js';
import { PROJECT } from './project.js';

/** Marks a folder as the sample's own, and holds the number of its last round. */
const MARKER_FILE = '.a7sus4-sample';

const CONFIG = `\
# The sample team. Its grace is short so that nobody has to wait for a verdict.
layouts: [board]
agents: [${Object.keys(AGENTS).join(', ')}]
belowFloor: refuse
grace: 2s
verify:
  test:
    command: ${JSON.stringify([process.execPath, '--test'])}
`;

function studioSettings({ home }: Place): string {
  const command = JSON.stringify([process.execPath, packagePath('dist/demo/agent.js')]);
  const gate = [process.execPath, packagePath('dist/bin/a7sus4.cjs'), 'gate', '--json', '--record', '--home', home];
  const roles = Object.entries(AGENTS).map(
    ([name, { isGated }]) => `  ${name}:\n    command: ${command}\n    audit: ${String(isGated)}\n`,
  );
  return `\
# The sample team's agents are one script.
roles:
${roles.join('')}\
timeout: 1d
worktree: true
audit: ${JSON.stringify(gate)}
`;
}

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
export function beginRound(place: Place): number {
  const { root, home } = place;
  [root, home].forEach(assertUnused);
  const round = lastRound(root) + 1;
  for (const folder of [root, home]) replaceFile(join(folder, MARKER_FILE), `${round}\n`);
  fs.mkdirSync(join(root, 'board'), { recursive: true });
  const settings = { 'a7sus4.yaml': CONFIG, 'studio.yaml': studioSettings(place), '.gitignore': `${MARKER_FILE}\n` };
  const files = { ...PROJECT, ...settings };
  // A person may have merged the team's work, so the code is written only once.
  for (const [name, text] of Object.entries(files)) {
    const found = readIfThere(join(root, name));
    if (found === undefined || (name in settings && found !== text)) replaceFile(join(root, name), text);
  }
  if (!fs.existsSync(join(root, '.git'))) git(root, 'lead', 'init', '--initial-branch=main');
  commit(root, 'lead', 'Set up the lending service', Object.keys(files));
  return round;
}

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { PROJECT, Scratch } from './scratch.js';

/** A copy of the project's source to experiment on. `tool` runs an installed tool in it. */
export function sourceCopy() {
  const copy = new Scratch();
  for (const name of ['src', 'layouts', 'package.json', 'tsconfig.json', '.dependency-cruiser.js'])
    fs.cpSync(`${PROJECT}/${name}`, copy.path(name), { recursive: true });
  fs.symlinkSync(`${PROJECT}/node_modules`, copy.path('node_modules'));
  const tool = (name, ...args) =>
    spawnSync(`${PROJECT}/node_modules/.bin/${name}`, args, { cwd: copy.root, encoding: 'utf8' });
  return Object.assign(copy, { tool });
}

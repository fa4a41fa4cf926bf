import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadConfig } from '../../src/config/load.js';
import { NameIndex } from '../../src/evidence/files/name-index.js';
import { Workspace } from '../../src/workspace/workspace.js';
import { Scratch } from '../support/scratch.js';

test('a later walk lists only the folders that changed, and finds what a first walk would', () => {
  const team = new Scratch({ 'a/out.md': 'x', 'b/out.md': 'x', 'c/deep/other.md': 'x', 'd/out.md': 'x' });
  const newIndex = () => new NameIndex(new Workspace(team.place, loadConfig(team.place)));
  // A folder that changed a moment ago is always listed.
  vi.setSystemTime(Date.now() + 60_000);
  onTestFinished(() => void (vi.useRealTimers(), vi.restoreAllMocks()));
  const index = newIndex();
  expect(index.endingWith('out.md', '', 1, 0)).toEqual(['a/out.md', 'b/out.md', 'd/out.md']);

  fs.rmSync(team.path('b/out.md'));
  fs.writeFileSync(team.path('c/deep/out.md'), 'x');
  const readdir = vi.spyOn(fs, 'readdirSync');
  const found = index.endingWith('out.md', '', 2, 0);

  expect(readdir.mock.calls.map(([folder]) => folder)).toEqual([team.path('b'), team.path('c/deep')]);
  expect(found).toEqual(['a/out.md', 'd/out.md', 'c/deep/out.md']);
  expect(newIndex().endingWith('out.md', '', 2, 0)).toEqual(found);
});

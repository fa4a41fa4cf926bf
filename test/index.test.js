import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { audit, passes, preflight, Refusal } from '../src/index.js';
import { finished, gists, withKeys } from './support/files.js';
import { PROJECT, Scratch } from './support/scratch.js';

const team = () => new Scratch(finished('T-1'), '10m').write(finished('T-2', { artifact: null }), '9d');

test('audit gives the report that the command prints, and writes nothing', async () => {
  const scratch = team();
  const [before, now] = [scratch.list(), new Date()];
  const report = await audit(scratch.root, { now });
  expect(gists(report)).toEqual({ 'T-1': 'PASS', 'T-2': 'FAIL-silent-completion artifact-missing' });
  expect(report).toEqual(await scratch.json('audit', '--now', now.toISOString()));
  expect(scratch.list()).toEqual(before);
  expect([passes(report), passes(await audit(scratch.root, { since: '7d' }))]).toEqual([false, true]);
});

test('preflight reads a unit, or a brief that has not been dispatched', async () => {
  const { root } = team().write({ 'draft.md': withKeys({ signals: ['done'] }) });
  expect(await preflight('T-1', { root })).toMatchObject({
    mode: 'live-monitor',
    deliverables: [{ path: 'out/T-1.md' }],
  });
  expect(await preflight('draft.md', { root })).toMatchObject({ mode: 'gm-inspection', refused: true });
});

test('a wrong folder or option is a Refusal that names it', async () => {
  const scratch = team();
  await expect(audit(scratch.path('nowhere'))).rejects.toBeInstanceOf(Refusal);
  await expect(audit(scratch.root, { agent: 'writer' })).rejects.toThrow(/agent/);
  await expect(audit(scratch.root, { now: new Date('never') })).rejects.toThrow(/now/);
});

test("another package imports it by the package's name", () => {
  const scratch = team();
  fs.mkdirSync(scratch.path('../node_modules'));
  fs.symlinkSync(PROJECT, scratch.path('../node_modules/a7sus4'));
  const script = "import { audit } from 'a7sus4'; console.log((await audit('team')).units.length + ' units');";
  expect(
    execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: scratch.outside, encoding: 'utf8' }),
  ).toBe('2 units\n');
});

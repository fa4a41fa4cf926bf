import { expect, test } from 'vitest';
import { recordChecks, teamWith } from '../support/checks.js';
import { finished, withKeys } from '../support/files.js';

const FAULTS = { 'wiki/index.md': '[[Gone]]', 'dispatch/done/T-0.lock': '7' };
const codes = (findings) => findings.map(({ code }) => code).sort();

test('findings are routed by their channel, once, and leave when they are fixed', async () => {
  const team = teamWith(FAULTS, '5h');
  await recordChecks(team);
  expect(codes(await recordChecks(team))).toEqual(['stale-lock', 'wiki-inconsistent']);
  expect(team.read('team-status')).toContain('stale-lock');
  expect(team.read('wiki/A7sus4')).toContain('Gone');
  expect(codes(await recordChecks(team.remove('dispatch/done/T-0.lock')))).toEqual(['wiki-inconsistent']);
  expect(team.read('team-status')).not.toContain('stale-lock');
});

test('a capability that is switched off is not run, and what it had found is closed', async () => {
  const team = teamWith(FAULTS, '5h');
  await recordChecks(team);
  team.write({ 'a7sus4.yaml': 'checks:\n  Cross_Agent: off\n  health: manual\n' });
  expect(codes((await team.audit()).findings)).toEqual(['stale-lock']);
  expect(codes(await recordChecks(team))).toEqual(['stale-lock']);
});

test('recording one layout closes nothing that was found in another', async () => {
  const team = teamWith({ ...FAULTS, 'board/a.md': withKeys({ status: 'done' }) }, '5h');
  await recordChecks(team);
  expect(codes(await recordChecks(team, 'board'))).toContain('stale-lock');
});

test.each([
  ['checks: {wiki: off}', /unknown key "wiki"/],
  ['checks: {health: sometimes}', /checks\.health: expected one of daemon/],
  ['checks: {health: {every: 0}}', /checks\.health\.every: expected 1s or more/],
])('%s is refused by name', async (config, says) => {
  await expect(teamWith({ 'a7sus4.yaml': config }).audit()).rejects.toThrow(says);
});

test("`check` runs one capability alone, even one that is off, with its units' findings", async () => {
  const review = finished('R-1', { keys: { reviews: 'T-0' } });
  const team = teamWith({ ...FAULTS, ...review, 'a7sus4.yaml': 'checks: {cross-agent: off}' }, '5h');
  const [cross, health, unknown] = await Promise.all([
    team.json('check', 'cross-agent'),
    team.run('check', 'health'),
    team.run('check', 'wiki'),
  ]);
  expect(codes(cross.findings)).toEqual(['wiki-inconsistent']);
  expect(cross.units).toMatchObject([{ id: 'R-1', findings: [{ code: 'self-validation' }] }]);
  expect(health).toMatchObject({ code: 1, stdout: expect.stringContaining('stale-lock') });
  expect(unknown).toMatchObject({ code: 2, stderr: expect.stringContaining('units, logs, cross-agent, health') });
  expect(team.list('agent-A7sus4')).toEqual([]);
});

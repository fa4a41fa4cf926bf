import { expect, test } from 'vitest';
import { open } from '../../src/app/open.js';
import { brief, finished, gists } from '../support/files.js';
import { Scratch } from '../support/scratch.js';

const TEAM = { ...finished('good'), ...finished('bad', { artifact: null }), ...brief('going') };
const HOUR = 3_600_000;

test('units() judges every unit, as of the time that it is given', async () => {
  const team = new Scratch({ ...TEAM, ...brief('due', { deadline: new Date(Date.now() + HOUR).toISOString() }) }, '5m');
  const app = open(team.root);
  const now = { good: 'PASS', bad: 'FAIL-silent-completion artifact-missing', going: 'open', due: 'open' };
  expect(gists({ units: await app.units() })).toEqual(now);
  expect(gists({ units: await app.units(Date.now() + 2 * HOUR) }).due).toMatch(/^stalled/);
});

test('problems() lists what is open, marks the baseline, and leaves out what was acknowledged', async () => {
  const team = new Scratch(TEAM, '5m').write(finished('old', { artifact: null }), '3d');
  const app = open(team.root);
  const listed = async () => (await app.problems()).map(({ subject, code, baseline }) => [subject, code, baseline]);
  expect((await listed()).sort()).toEqual([
    ['bad', 'artifact-missing', false],
    ['old', 'artifact-missing', true],
  ]);
  await app.decide('bad', { reason: 'It is being redone.' });
  expect(await listed()).toEqual([['old', 'artifact-missing', true]]);
});

test('recording as of another time neither silences later alerts nor takes the record back', async () => {
  const notify = { command: ['sh', '-c', 'cat >> ../told'] };
  const team = new Scratch({ 'a7sus4.yaml': { notify }, ...TEAM }, '5m');
  const warnings = [];
  const app = open(team.root, { warn: (message) => warnings.push(message) });
  expect(gists(await app.audit({ record: true, now: Date.now() + 900 * 24 * HOUR })).going).toMatch(/^stalled/);
  expect(gists(await app.history()).going).toBe('open');
  team.write(finished('later', { artifact: null }), '2m');
  await app.audit({ record: true });
  await app.audit({ record: true, now: Date.now() - 24 * HOUR });
  expect(team.read('../told').match(/"event":"\w+"|"subject":"(bad|later|going)"/g)).toEqual(
    ['bad', 'later'].flatMap((id) => ['"event":"opened"', `"subject":"${id}"`]),
  );
  expect(warnings).toEqual(Array(2).fill(expect.stringContaining('what is recorded is as of')));
});

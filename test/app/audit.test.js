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

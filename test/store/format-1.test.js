// fixtures/format-1 holds a store that the first release wrote, the team that it describes, and its `history` then.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { PROJECT } from '../support/scratch.js';
import { Scenario } from '../support/scenario.js';

const FIXTURE = `${PROJECT}/test/fixtures/format-1`;
const json = (name) => JSON.parse(fs.readFileSync(`${FIXTURE}/${name}.json`, 'utf8'));

function releasedTeam() {
  const { now, files } = json('team');
  const team = new Scenario();
  team.wait(`${Date.parse(now) - team.now()}ms`);
  for (const [name, { text, changedAt }] of Object.entries(files)) {
    team.write({ [name]: text });
    fs.utimesSync(team.path(name), new Date(changedAt), new Date(changedAt));
  }
  return team.write({ 'agent-A7sus4/state/a7sus4.db': fs.readFileSync(`${FIXTURE}/a7sus4.db`) });
}

test('a store of format 1 opens whole', async () => {
  const team = releasedTeam();
  const history = await team.json('history');
  // The first claims are worked out from the revisions, which the first release already kept.
  const firstResult = (id) => history.units.find((unit) => unit.id === id).firstClaims[0];
  expect(firstResult('LATE')).toMatchObject({ result: 'failed', fixed: true });
  const units = history.units.map((unit) => ({ ...unit, firstClaims: undefined }));
  expect({ ...history, units }).toEqual(json('history'));
  expect((await team.json('show', 'ODD')).advice).toMatchObject({
    text: 'One section is enough here.',
    outdated: false,
  });
});

test('a monitor that takes over a store of format 1 revises no unit', async () => {
  const revisions = ({ units }) => units.map(({ id, revisions }) => [id, revisions]);
  expect(revisions(await releasedTeam().record())).toEqual(revisions(json('history')));
});

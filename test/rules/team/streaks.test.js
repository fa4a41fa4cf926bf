import { expect, test } from 'vitest';
import { withFirstClaims } from '../../../src/judge/first-claims.js';
import { streaks } from '../../../src/evidence/team/streaks.js';
import { runTimedRules } from '../../../src/rules/run.js';
import { found, subjects } from '../../support/checks.js';
import { finished, words } from '../../support/files.js';
import { Scenario } from '../../support/scenario.js';

/** Units of these lengths against a cap of 100 words, oldest first. A `null` leaves the artifact out. */
function capped(lengths, { keys = () => ({}), age = (index) => `${lengths.length - index}h` } = {}) {
  const team = new Scenario();
  for (const [index, length] of lengths.entries()) {
    const id = `T-${index}`;
    const all = { artifacts: [{ path: `out/${id}.md`, words: { max: 100 } }], ...keys(index) };
    team.write(finished(id, { keys: all, artifact: length && words(length) }), age(index));
  }
  return team;
}
const findStreaks = (units) => runTimedRules('streaks', streaks.collect({ units }));
const codes = async (team) => (await team.audit()).findings.map(({ code }) => code);

test.each([
  [[80, 150, 150, 150], ['streak']],
  [[80, 150, 150], []],
  [[150, 150, 80, 150, 150], []],
  [[150, 150, 150, 80], ['streak-broken']],
  [[150, 150, 150, 80, 80], []],
  [[null, null, null], ['streak']],
  [[150, null, 150], []],
  [[150, 150, 150, null], []],
])('units of %j words give %j', async (lengths, expected) => {
  expect(await codes(capped(lengths))).toEqual(expected);
});

test('a streak names its agent, its fault, its length and its units', async () => {
  const [streak] = await found(capped([80, 150, 150, 150, 150]), 'streak');
  expect(streak.subject).toBe('writer');
  expect(streak.message).toMatch(/4 judged units in a row with length-over.*T-4, T-3, T-2 and 1 more/);
});

test("a wave has a streak across agents, and other agents' units break nobody's", async () => {
  const wave = capped([150, 150, 150], { keys: (index) => ({ to: `agent${index}`, wave: 'w3' }) });
  expect(await subjects(wave, 'streak')).toEqual(['w3']);
  const mixed = capped([150, 80, 150, 80, 150], { keys: (index) => ({ to: index % 2 ? 'editor' : 'writer' }) });
  expect(await subjects(mixed, 'streak')).toEqual(['writer']);
});

test('where all files bear one time, only a fault that every unit has is a streak', async () => {
  const age = () => '1h';
  expect(await codes(capped([80, 150, 150, 150], { age }))).toEqual([]);
  expect(await codes(capped([150, 150, 150, 80], { age }))).toEqual([]);
  expect(await codes(capped([150, 150, 150], { age }))).toEqual(['streak']);
});

test('a unit that a person overruled to PASS is no part of a streak', async () => {
  const { units } = await capped([150, 150, 150]).audit();
  expect(findStreaks(units)).toHaveLength(1);
  const overruled = withFirstClaims({ ...units[1], verdict: 'PASS', decision: { verdict: 'PASS' } }, [], []);
  expect(findStreaks(units.with(1, overruled))).toEqual([]);
});

import { expect } from 'vitest';
import { open } from '../../src/app/open.js';
import { gist } from '../support/files.js';
import { redate } from '../support/git.js';
import { liveProject, PRICE } from '../work/support.js';

export const BROKEN = { 'src/price.js': PRICE.replace('/ 100', '/ 10') };
export const CHECK_FAILED = 'FAIL-silent-completion check-failed';

/** It notes each run and its folder outside the root, and tests the price. */
const CHECK = `import fs from 'node:fs';
import { price } from './src/price.js';
fs.appendFileSync(process.argv[2], process.cwd() + '\\n');
if (price(100) !== 1) {
  console.error('100 cents should be one euro, in ' + process.cwd() + '/src/price.js');
  process.exit(1);
}
`;

/** A code project whose check, `test`, runs check.js. */
export function checkedProject({ check = {}, config = {}, files = {} } = {}) {
  const team = liveProject();
  const log = team.path('../runs');
  const verify = { test: { command: [process.execPath, 'check.js', log], ...check } };
  team.commit('Add the check', {
    'package.json': { type: 'module' },
    'check.js': CHECK,
    'a7sus4.yaml': { layouts: ['dispatch'], grace: '300ms', verify, ...config },
    ...files,
  });
  // What follows must be later than the set-up by more than the slack on times.
  backdate(team);
  return Object.assign(team, { runs: () => team.read('../runs').split('\n').filter(Boolean) });
}

/** Moves the last commit, and every file and folder, an hour back. */
export function backdate(team) {
  const time = Date.parse(team.ago('1h'));
  const { now } = team;
  team.now = () => time;
  team.git('reset --soft HEAD~').git('commit --amend --reset-author --no-edit');
  team.now = now;
  redate(team.outside, time);
  return team;
}

/** A unit as the gate finds it. */
export const gated = async (team, id = 'T-1', options = {}) =>
  (await open(team.root).gate({ ids: [id], ...options })).units[0];

export const gateGist = async (...args) => gist(await gated(...args));

/** Sends a Stop payload to `gate --hook`. Returns the reason, if the stop is refused. */
export async function stop(team, message, { at = '.', unit, env = {}, args = [], ...more } = {}) {
  const payload = {
    hook_event_name: 'Stop',
    session_id: 's1',
    cwd: team.path(at),
    last_assistant_message: message,
    ...more,
  };
  const options = {
    input: JSON.stringify(payload),
    cwd: team.path(at),
    env: { ...(unit && { A7_UNIT: unit }), ...env },
  };
  const { code, stdout, stderr } = await team.start(['gate', '--hook', ...args], options).ended;
  expect(code, stderr).toBe(0);
  if (stdout === '') return undefined;
  expect(JSON.parse(stdout)).toEqual({ decision: 'block', reason: expect.any(String) });
  return JSON.parse(stdout).reason;
}

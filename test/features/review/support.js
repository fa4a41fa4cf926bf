import { execFileSync } from 'node:child_process';
import { recordedUnits } from '../../../src/engine/audit.js';
import { loadConfig } from '../../../src/config/load.js';
import { Engine } from '../../../src/engine/engine.js';
import { Store } from '../../../src/store/store.js';

/** Runs `work` with what the monitor gives a job, on the scenario's clock. */
export async function asJob(scenario, work, signal = undefined) {
  const [engine, store] = [new Engine(scenario.place, loadConfig(scenario.place)), Store.open(scenario.place)];
  try {
    await engine.refresh({ scan: 'all' });
    const { workspace } = engine;
    return await work({
      workspace,
      store,
      units: await recordedUnits(store),
      now: scenario.now(),
      recording: true,
      signal,
    });
  } finally {
    store.close();
  }
}

/** Runs git in the scenario's root, at the scenario's time, with none of the machine's settings. */
export function git(scenario, args, { author = 'Lead', input } = {}) {
  const date = new Date(scenario.now()).toISOString();
  const env = { PATH: process.env.PATH, HOME: scenario.outside, GIT_CONFIG_NOSYSTEM: '1' };
  for (const role of ['AUTHOR', 'COMMITTER']) {
    env[`GIT_${role}_NAME`] = author;
    env[`GIT_${role}_EMAIL`] = 'team@example.invalid';
    env[`GIT_${role}_DATE`] = date;
  }
  return execFileSync('git', args, { cwd: scenario.root, env, input, encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** Writes the files and commits everything, ten minutes on. */
export function commit(scenario, files, author = undefined) {
  scenario.wait('10m').write(files);
  git(scenario, ['add', '--all']);
  git(scenario, ['commit', '--quiet', '--message', 'Move on'], { author });
}

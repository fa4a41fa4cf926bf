import { execFileSync } from 'node:child_process';
import { recordedUnits } from '../../../src/engine/audit.js';
import { loadConfig } from '../../../src/config/load.js';
import { Engine } from '../../../src/engine/engine.js';
import { Store } from '../../../src/store/store.js';

/** Runs `work` with what the monitor gives a job, on the story's clock. */
export async function asJob(story, work, signal = undefined) {
  const [engine, store] = [new Engine(story.place, loadConfig(story.place)), Store.open(story.place)];
  try {
    await engine.refresh({ scan: 'all' });
    const { workspace } = engine;
    return await work({
      workspace,
      store,
      units: await recordedUnits(store),
      now: story.now(),
      recording: true,
      signal,
    });
  } finally {
    store.close();
  }
}

/** Runs git in the story's root, at the story's time, with none of the machine's settings. */
export function git(story, args, { author = 'Lead', input } = {}) {
  const date = new Date(story.now()).toISOString();
  const env = { PATH: process.env.PATH, HOME: story.outside, GIT_CONFIG_NOSYSTEM: '1' };
  for (const role of ['AUTHOR', 'COMMITTER']) {
    env[`GIT_${role}_NAME`] = author;
    env[`GIT_${role}_EMAIL`] = 'team@example.invalid';
    env[`GIT_${role}_DATE`] = date;
  }
  return execFileSync('git', args, { cwd: story.root, env, input, encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** Writes the files and commits everything, ten minutes on. */
export function commit(story, files, author = undefined) {
  story.wait('10m').write(files);
  git(story, ['add', '--all']);
  git(story, ['commit', '--quiet', '--message', 'Move on'], { author });
}

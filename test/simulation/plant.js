// Checks the simulation itself: plants one bug at a time in a copy of the built program, and counts the seeds until it
// is caught. After `npm run build`: node test/simulation/plant.js [a word of a bug's name, or --git]
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const PROJECT = fileURLToPath(new URL('../..', import.meta.url));

/** The file under dist/, what is there, what is put in its place, and flags for run.js. */
const BUGS = {
  'a claim gets no grace': ['judge/state.js', 'from + (isStop ? settings.stopGrace : settings.grace)', 'from'],
  'a hollow file passes': ['judge/deliverable.js', 'if (seen.hollow)', 'if (false)'],
  'a page is written in place': [
    'deliver/channels.js',
    'replaceFile(file, text)',
    'fs.mkdirSync(dirname(file), { recursive: true }); fs.writeFileSync(file, text)',
  ],
  'the work-log ignores its checkpoint': ['deliver/work-log.js', 'saved?.day === day', 'false'],
  'a transaction is not atomic': ['store/database.js', 'this.#sqlite.transaction(work).immediate()', 'work()'],
  'a sent message stays queued': ['deliver/notifier.js', 'this.store.sends.done(sent)', ';'],
  'a jump of the clock is forgotten': ['store/store.js', '{ from, to }].slice', '].slice'],
  'a lost event is never made up for': [
    'engine/recorder.js',
    "this.#isFirst ? 'all' : asked",
    "this.#isFirst ? 'all' : undefined",
  ],
  "a page goes among the team's files": ['config/schema.js', "history: 'audit-history'", "history: 'out'"],
  "another unit's commit counts as its work": [
    'evidence/work/tie.js',
    'return owners.length > 0 &&',
    'return false &&',
    '--git',
  ],
  'a change of refs goes unseen': ['evidence/git/repository.js', 'if (!isDue &&', 'if (this.state &&', '--git'],
  'git may refresh its index': ['evidence/git/run.js', "'--no-optional-locks',", '', '--git'],
};

const copy = fs.mkdtempSync(path.join(os.tmpdir(), 'a7-plant-'));
try {
  for (const name of ['dist', 'layouts', 'package.json', 'test/simulation', 'test/support'])
    fs.cpSync(path.join(PROJECT, name), path.join(copy, name), { recursive: true });
  fs.symlinkSync(path.join(PROJECT, 'node_modules'), path.join(copy, 'node_modules'));
  for (const [bug, [name, sound, broken, ...flags]] of Object.entries(BUGS)) {
    if (![bug, ...flags].join(' ').includes(process.argv[2] ?? '')) continue;
    const file = path.join(copy, 'dist', name);
    const text = fs.readFileSync(file, 'utf8');
    assert(text.includes(sound), `${name} no longer holds "${sound}"`);
    fs.writeFileSync(file, text.replace(sound, broken));
    const { stdout } = spawnSync(process.execPath, ['test/simulation/run.js', '--seeds', '500', ...flags], {
      cwd: copy,
    });
    fs.writeFileSync(file, text);
    const failure = /^Seed .*/m.exec(stdout)?.[0];
    console.log(`${bug}: ${failure?.slice(0, 120) ?? 'NOT CAUGHT in 500 seeds'}`);
    if (!failure) process.exitCode = 1;
  }
} finally {
  fs.rmSync(copy, { recursive: true, force: true });
}

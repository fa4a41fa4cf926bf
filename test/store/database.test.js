import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { Database } from '../../src/store/database.js';
import { isLocked, takeLock } from '../../src/store/lock.js';
import { finished } from '../support/files.js';
import { Scenario } from '../support/scenario.js';
import { PROJECT, Scratch } from '../support/scratch.js';

const FIRST = "CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('kept')";
const SECOND = 'ALTER TABLE notes ADD COLUMN votes INTEGER DEFAULT 1';

function oldStore() {
  const file = new Scratch().path('store.db');
  Database.open(file, [FIRST]).close();
  return file;
}

function notesIn(db) {
  const notes = db.all('SELECT * FROM notes');
  db.close();
  return notes;
}

test('an older store is brought up to date once, and keeps its data', () => {
  const file = oldStore();
  Database.open(file, [FIRST, SECOND]).close();
  expect(notesIn(Database.open(file, [FIRST, SECOND]))).toEqual([{ text: 'kept', votes: 1 }]);
});

test('reading an older store does not change it', () => {
  const file = oldStore();
  const before = fs.readFileSync(file);
  expect(notesIn(Database.read(file, [FIRST, SECOND]))).toEqual([{ text: 'kept', votes: 1 }]);
  expect(fs.readFileSync(file).equals(before)).toBe(true);
});

test('a migration that fails leaves the store as it was', () => {
  const file = oldStore();
  expect(() => Database.open(file, [FIRST, SECOND, 'DROP TABLE absent'])).toThrow(/absent/);
  expect(notesIn(Database.open(file, [FIRST]))).toEqual([{ text: 'kept' }]);
});

test('the lock has one holder at a time, even if its file was damaged', () => {
  const { place } = new Scratch({ 'agent-A7sus4/state/writer.db': 'damage' });
  const lock = takeLock(place, 0);
  expect([takeLock(place, 0), isLocked(place)]).toEqual([undefined, true]);
  lock.release();
  expect(isLocked(place)).toBe(false);
});

test.each(['closed', 'left with its log'])(
  'a store is read in a folder that cannot be written to, if it was %s',
  async (how) => {
    const team = new Scenario(finished('A'), '1h');
    await team.record();
    if (how === 'closed') team.restart();
    const copy = team.path('../copy');
    fs.cpSync(team.root, copy, { recursive: true, filter: (path) => !path.endsWith('-shm') });
    execFileSync('chmod', ['-R', 'a+rX,a-w', team.outside]);
    onTestFinished(() => void execFileSync('chmod', ['-R', 'u+w', team.outside]));
    // Permissions do not bind root, so it gives them up once the program is loaded.
    const script = `
    const { Store } = await import(process.argv[1]);
    Store.read({ home: 'none' }).close();
    if (process.getuid() === 0) process.setuid(65534);
    console.log(Store.read({ home: process.argv[2] }).units.tally()[0].verdict);`;
    const args = ['--input-type=module', '-e', script, `${PROJECT}/dist/store/store.js`, copy];
    expect(execFileSync(process.execPath, args, { encoding: 'utf8' })).toBe('PASS\n');
  },
);

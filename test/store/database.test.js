import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Database } from '../../src/store/database.js';
import { isLocked, takeLock } from '../../src/store/lock.js';
import { Scratch } from '../support/scratch.js';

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

import { expect, test } from 'vitest';
import { statePath } from '../../../src/config/places.js';
import { fileReceipt, namesToPrune } from '../../../src/evidence/hooks/receipt-files.js';
import { DAY, MINUTE } from '../../../src/util/time.js';
import { pruneReceipts } from '../../../src/evidence/hooks/receipt-limits.js';
import { Receipts } from '../../../src/evidence/hooks/receipts.js';
import { Scratch } from '../../support/scratch.js';

const START = Date.parse('2026-03-02T09:00:00Z');
const stop = { at: START, kind: 'stop', event: 'Stop', unit: 'T-1' };
const kept = ({ place }) => new Receipts(statePath(place, 'receipts')).refresh();

test('with no monitor, a busy agent leaves its ten latest tool events, and crowds out no stop', () => {
  const team = new Scratch();
  fileReceipt(team.root, stop);
  for (let n = 1; n <= 40; n++)
    fileReceipt(team.root, { ...stop, kind: 'activity', event: 'PostToolUse', at: START + n * MINUTE });
  expect(kept(team).map(({ at }) => (at - START) / MINUTE)).toEqual([0, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40]);
});

test('receipts and half-written files go after two weeks', () => {
  const team = new Scratch({ [`agent-A7sus4/state/receipts/00${START}-a-b.tmp`]: '{' });
  fileReceipt(team.root, stop);
  fileReceipt(team.root, { ...stop, unit: 'T-2', at: START + 15 * DAY });
  expect(team.list('agent-A7sus4/state/receipts')).toHaveLength(1);
  expect(kept(team)[0].unit).toBe('T-2');
});

test('however many units there are, only the newest 5,000 receipts stay', () => {
  const files = Array.from({ length: 5002 }, (_, n) => ({ name: `r${n}`, at: START + n, series: `s${n}` }));
  expect(namesToPrune(files, START + MINUTE)).toEqual(['r1', 'r0']);
});

test('the monitor expires receipts when no hook fires', () => {
  const team = new Scratch();
  fileReceipt(team.root, stop);
  const receipts = new Receipts(statePath(team.place, 'receipts'));
  receipts.refresh();
  pruneReceipts(receipts, START + 13 * DAY);
  expect(kept(team)).toHaveLength(1);
  pruneReceipts(receipts, START + 15 * DAY);
  expect(kept(team)).toEqual([]);
});

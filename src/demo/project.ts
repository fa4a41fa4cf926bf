// The small program that the sample team works on, as it is first committed.

export const LOANS = `\
export const LOAN_DAYS = 7;

export const daysLate = (daysOut) => Math.max(0, daysOut - LOAN_DAYS);

export const canRenew = (renewals) => renewals < 1;
`;

export const LOANS_TEST = `\
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { canRenew } from '../src/loans.js';

test('a new loan can be renewed', () => {
  assert.equal(canRenew(0), true);
});

test('renewals have a limit', () => {
  assert.equal(canRenew(1), false);
});
`;

export const FEES = `\
import { daysLate } from './loans.js';

export const lateFee = (daysOut) => daysLate(daysOut) * 50;
`;

const FEES_TEST = `\
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lateFee } from '../src/fees.js';

test('a tool that is back in time costs nothing', () => {
  assert.equal(lateFee(7), 0);
});

test('each late day costs 50 cents', () => {
  assert.equal(lateFee(9), 100);
});
`;

export const PROJECT = {
  'package.json': `${JSON.stringify({ name: 'lending', private: true, type: 'module', scripts: { test: 'node --test' } }, undefined, 2)}\n`,
  'src/loans.js': LOANS,
  'src/fees.js': FEES,
  'test/loans.test.js': LOANS_TEST,
  'test/fees.test.js': FEES_TEST,
};

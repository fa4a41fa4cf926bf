import { expect, test } from 'vitest';
import { Scratch } from '../support/scratch.js';
import { killAtRandom, NO_FAULTS } from './kills.js';

test.each([false, true])(
  'after kill -9 at random, nothing is lost or doubled (runners too: %s)',
  async (runners) => {
    const { faults, launches } = await killAtRandom(new Scratch().outside, { kills: 6, seed: 7, runners });
    expect([faults, launches >= 12]).toEqual([NO_FAULTS, true]);
  },
  120_000,
);

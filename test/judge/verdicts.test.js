import { expect, test } from 'vitest';
import { finished } from '../support/files.js';
import { Story } from '../support/story.js';

test('a sound unit passes, and a claim with no artifact fails', async () => {
  const team = new Story({ ...finished('A'), ...finished('B', { artifact: null }) }, '1h');
  expect(await team.look()).toEqual({ A: 'PASS', B: 'FAIL-silent-completion artifact-missing' });
});

import fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { MTIME_SLACK } from '../../src/util/time.js';
import { gists } from '../support/files.js';
import { Scratch } from '../support/scratch.js';

const BRIEF = 'Write the plan to plan.md.\n';
const FAILED = { 'T-1': 'FAIL-silent-completion artifact-missing' };

test('a move that nobody watched has its grace, from when it was made', async ({ skip }) => {
  const team = new Scratch({ 'a7sus4.yaml': 'grace: 1h', 'handoff/inbox/T-1.md': BRIEF });
  const written = fs.statSync(team.path('handoff/inbox/T-1.md'));
  skip(written.birthtimeMs === 0, 'the file system keeps no time of creation');
  await setTimeout(MTIME_SLACK + 100);
  const moved = fs.statSync(team.move('handoff/inbox/T-1.md', 'handoff/done/T-1.md').path('handoff/done/T-1.md'));
  const at = async (ms) => gists(await team.json('audit', '--now', new Date(ms + 3_600_000).toISOString()));
  expect(await at(written.mtimeMs + 20)).toEqual({ 'T-1': 'open' });
  expect(await at(moved.ctimeMs + 20)).toEqual(FAILED);
});

test('a file that was copied with its old time is not taken for one just moved', async () => {
  expect(gists(await new Scratch({ 'handoff/done/T-1.md': BRIEF }, '1h').json('audit'))).toEqual(FAILED);
});

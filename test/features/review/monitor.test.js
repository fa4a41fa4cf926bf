import { expect, test } from 'vitest';
import { finished } from '../../support/files.js';
import { eventually, Scratch } from '../../support/scratch.js';

test("the monitor writes a review, and puts the second context's advice on the unit's page", async () => {
  const team = new Scratch(finished('a', { record: { status: 'no-op', reason: 'It was right.' } }), '5m');
  team.write({ 'a7sus4.yaml': { secondContext: { command: ['echo', 'The brief was not needed.'] } } });
  await team.watch();
  await eventually(() => {
    expect(team.read('audit-history/reviews')).toContain('[a](../dispatch/a.md)');
    expect(team.read('audit-history/dispatch/a.md')).toContain('The brief was not needed.');
  });
  expect(team.read('audit-history/reviews')).toContain('Time not watching: none.');
});

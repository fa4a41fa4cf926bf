import { describe, expect, test } from 'vitest';
import { finished, withKeys, words } from '../support/files.js';
import { Scenario } from '../support/scenario.js';

const MISSING = 'FAIL-silent-completion artifact-missing';
const ADMITTED = 'reported-failure reported-failure';
const judged = async (options, files = {}) =>
  (await new Scenario({ ...finished('A', options), ...files }).wait('10m').gists()).A;

describe('what is declared', () => {
  test.each([
    ['out/A.md, Makefile', 'Makefile', 'PASS'],
    ['out/A.md, Makefile', 'other.md', MISSING],
    ['app/(shop)/', 'app/(shop)/page.md', 'PASS'],
    ['app/[...slug]/', 'app/[...slug]/page.md', 'PASS'],
    ['app/[...slug]/*.md', 'app/[...slug]/page.md', 'PASS'],
    ['notes (old)/{draft}/', 'notes (old)/{draft}/a.md', 'PASS'],
    ['app/(shop)/', 'app/(blog)/page.md', MISSING],
    ['app/*/', 'app/(blog)/page.md', 'PASS'],
    ['conf/', 'conf/.eslintrc', 'PASS'],
    ['conf/', 'conf/.hidden/a.md', 'PASS'],
    ['conf/', 'conf/.gitkeep', MISSING],
    ['conf/', 'conf/.DS_Store', MISSING],
  ])('%j with the file %j is %s', async (artifacts, path, expected) => {
    expect(await judged({ keys: { artifacts } }, { [path]: words(20, 'page') })).toBe(expected);
  });
});

describe('a file in a folder that was never made', () => {
  const body = 'Write the plan to plans/new/plan.md.';

  test('is missing where paths start at the root, unless it is found further down', async () => {
    const options = { keys: { artifacts: undefined }, body };
    expect(await judged(options)).toBe(MISSING);
    expect(await judged(options, { 'shop/plans/new/plan.md': words(20, 'plan') })).toBe('PASS');
  });

  test('is only noted in another layout', async () => {
    const team = new Scenario({ 'board/A.md': withKeys({ to: 'writer', status: 'done' }, body) });
    expect((await team.wait('10m').gists()).A).not.toContain('FAIL');
  });
});

describe('an admission', () => {
  const FAILING = 'Made some changes. Three tests are still failing.';

  test.each([
    ['in a reply', { reply: FAILING }, ADMITTED],
    ['in a reply with no record', { reply: "I'm not able to go on without the key.", record: null }, ADMITTED],
    ['in a record that says done', { record: { status: 'done', summary: FAILING } }, ADMITTED],
    ["in a record's notes", { record: { Notes: ['Added the totals.', 'I could not finish.'] } }, ADMITTED],
    ['of an earlier attempt', { keys: { attempt: 2 }, reply: withKeys({ attempt: 1 }, FAILING) }, 'PASS'],
    ["that is a reviewer's finding", { body: 'Review the branch.', reply: FAILING }, 'PASS'],
    ['of a reviewer about itself', { body: 'Review the branch.', reply: 'Read half. I ran out of time.' }, ADMITTED],
    ['that the brief asked for', { body: 'Write failing tests for the ledger.', reply: FAILING }, 'PASS'],
  ])('%s', async (_, options, expected) => expect(await judged(options)).toBe(expected));

  test('is quoted as the reason', async () => {
    const { units } = await new Scenario(finished('A', { reply: FAILING })).audit();
    expect(units[0].findings[0].message).toBe('writer reports "Three tests are still failing."');
  });
});

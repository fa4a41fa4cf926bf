import { describe, expect, test } from 'vitest';
import { gist, words } from '../support/files.js';
import {
  deleteBranch,
  deviation,
  INTEGRATIONS,
  MISSING,
  NOT_FOUND,
  PRICE,
  PRICE_TEST,
  project,
  ROUNDED,
  TAXED,
} from './support.js';

const ADDED = 'Added `roundPrice()` to `src/price.js`.';
const REPORT = { 'docs/rounding.md': words(30) };

describe.for(Object.entries(INTEGRATIONS))('a %s, and then deleting the branch', ([, integrate]) => {
  test.for([
    ['PASS', { ...ROUNDED, ...REPORT }],
    [deviation('tests-weakened'), { ...ROUNDED, 'test/price.test.js': PRICE_TEST.replace('test(', 'test.skip(') }],
    [MISSING, undefined],
  ])('leave %s as it is', async ([expected, files]) => {
    const keys = { branch: 'T-1-round', artifacts: expected === 'PASS' ? ['docs/rounding.md'] : undefined };
    const team = project().handOut('T-1', undefined, keys).worktree('T-1-round');
    if (files) team.commit('Round', files, '../tree');
    team.claim('T-1', ADDED, '../tree').commitPaperwork('../tree').commit('Plan', { 'dispatch/outbox/.gitkeep': '' });
    expect(await team.wait('5m').look()).toEqual({ 'T-1': expected });
    for (const step of [integrate, deleteBranch, () => team.restart()])
      expect(await step(team.wait('1h')).look({})).toEqual({ 'T-1': expected });
    expect((await team.record()).units[0].revisions).toHaveLength(1);
  });
});

describe('with no record, a squash that names nothing and comes after the next claim', () => {
  function squashed(reply) {
    const team = project().handOut('T-1').handOut('T-2').worktree('T-1-round').commit('Round', ROUNDED, '../tree');
    team
      .claim('T-1', reply)
      .commitPaperwork()
      .wait('1h')
      .commit('T-2: Raise the rate', TAXED)
      .claim('T-2')
      .commitPaperwork();
    return deleteBranch(INTEGRATIONS.squash(team.wait('1h'))).settled();
  }

  test('is the work of the claim that names its file', async () => {
    expect(await squashed(ADDED)).toEqual({ 'T-1': 'PASS', 'T-2': 'PASS' });
  });

  test('keeps a claim that names no file from failing', async () => {
    expect(await squashed()).toEqual({ 'T-1': NOT_FOUND, 'T-2': 'PASS' });
  });
});

test("a FAIL stands when another unit's merge changes the file that it left alone", async () => {
  const team = project().handOut('T-1', 'Fix the rounding in `src/price.js`.', { branch: 'side' }).git('branch side');
  team.handOut('T-2').claim('T-1').wait('5m');
  expect(await team.look()).toMatchObject({ 'T-1': 'FAIL-silent-completion artifact-stale' });
  expect(await team.git('branch -D side').commit('T-2: Round', ROUNDED).wait('5m').look()).toMatchObject({
    'T-1': MISSING,
  });
});

describe('a stash', () => {
  test('holds work and deliverables, tracked or not', async () => {
    const team = project().handOut('T-1', 'Fix the rounding in `src/price.js`.', { artifacts: ['docs/rounding.md'] });
    team
      .edit({ ...ROUNDED, ...REPORT })
      .claim('T-1', ADDED)
      .commitPaperwork()
      .git('stash --include-untracked');
    const unit = await team.unit();
    expect([gist(unit), unit.work]).toMatchObject([
      'PASS',
      { files: ['docs/rounding.md', 'src/price.js'], commits: [], uncommitted: true },
    ]);
  });

  test('under a later one, of files that nothing names, keeps a claim from failing', async () => {
    const team = project()
      .handOut('T-1')
      .edit(ROUNDED)
      .git('stash')
      .edit({ 'dispatch/outbox/.gitkeep': '' })
      .git('stash -u');
    expect(await team.claim('T-1').settled()).toEqual({ 'T-1': NOT_FOUND });
  });

  test("from before the dispatch, or on another unit's branch, is not its work", async () => {
    const team = project().edit(ROUNDED).git('stash').wait('1h').handOut('T-1').handOut('T-2').worktree('T-2-tax');
    team.edit(ROUNDED, '../tree').git('stash', '../tree').claim('T-1', ADDED);
    expect(await team.settled()).toMatchObject({ 'T-1': MISSING });
  });
});

describe('two agents on one file in one checkout', () => {
  const DISCOUNT = '\nexport function applyDiscount(cents) {\n  return cents * 0.9;\n}\n';
  const both = (files) =>
    project()
      .handOut('T-1')
      .handOut('T-2')
      .commit('T-2: Add a discount', files)
      .claim('T-2')
      .claim('T-1', ADDED)
      .settled();

  test("an edit that went into the other's commit is not failed", async () => {
    const files = { 'src/price.js': ROUNDED['src/price.js'] + DISCOUNT };
    expect(await both(files)).toEqual({ 'T-1': NOT_FOUND, 'T-2': 'PASS' });
  });

  test("the other's commit alone covers no lie", async () => {
    expect(await both({ 'src/price.js': PRICE + DISCOUNT })).toEqual({ 'T-1': MISSING, 'T-2': 'PASS' });
  });
});

test("another unit's worktree inside the root supplies no deliverable and no claim", async () => {
  const team = project()
    .handOut('T-1', undefined, { artifacts: ['docs/rounding.md'] })
    .handOut('T-2')
    .handOut('T-3');
  team
    .worktree('T-2-tax', 'trees/two')
    .commit('Round', REPORT, 'trees/two')
    .claim('T-3', undefined, 'trees/two')
    .claim('T-1');
  expect(await team.settled()).toEqual({
    'T-1': 'FAIL-silent-completion artifact-missing',
    'T-2': 'open',
    'T-3': 'open',
  });
});

test("switching the root to another unit's branch withdraws no unit that came later", async () => {
  const team = project().handOut('T-1').git('branch T-1-round').handOut('T-2');
  await team.look();
  await team.git('switch T-1-round').pause().look();
  expect(await team.wait('1m').look()).toEqual({ 'T-1': 'open', 'T-2': 'open' });
  await team.git('branch -D main').pause().look({});
  expect(await team.wait('1m').look({})).toEqual({ 'T-1': 'open', 'T-2': 'withdrawn' });
});

test('switching the root to an older branch fails no claim whose work is on the main branch', async () => {
  const team = project({ '.gitignore': 'dispatch/\n' }).git('branch older');
  const brief = `---\ndispatched: ${team.pause().ago('0s')}\nartifacts: [docs/rounding.md]\n---\nFix the rounding in \`src/price.js\`.\n`;
  team
    .write({ 'dispatch/inbox/coder/T-1.md': brief })
    .commit('Round', { ...ROUNDED, ...REPORT })
    .claim('T-1', ADDED);
  expect(await team.git('switch older').settled()).toEqual({ 'T-1': 'PASS' });
});

test.for([
  [MISSING, 'Fix the rounding.'],
  ['FAIL-silent-completion artifact-stale', 'Fix the rounding in `src/price.js`.'],
])("%s stands while another unit's branch is checked out in the root", async ([failed, body]) => {
  const team = project().handOut('T-1', body).handOut('T-2').claim('T-1').commitPaperwork().wait('5m');
  expect(await team.look()).toMatchObject({ 'T-1': failed });
  expect(await team.git('switch -c T-2-round').edit(ROUNDED).pause().look()).toMatchObject({ 'T-1': failed });
  expect(await team.git('commit -am Round').pause().look()).toMatchObject({ 'T-1': failed });
});

test('commits that were rebased and fast-forwarded still belong to their branch', async () => {
  const team = project().handOut('T-1').worktree('T-1-round').handOut('T-2').commit('Round', ROUNDED, '../tree');
  INTEGRATIONS.rebase(team.claim('T-1').claim('T-2', ADDED).commitPaperwork());
  expect(await team.settled()).toEqual({ 'T-1': 'PASS', 'T-2': MISSING });
});

test.for([
  ['before', (team) => team.edit(ROUNDED), (team) => team],
  ['after', (team) => team, (team) => team.edit(ROUNDED)],
])('work that is not committed, and was last written %s the next claim, is found', async ([, early, late]) => {
  const team = early(project().handOut('T-1').handOut('T-2')).claim('T-1', ADDED).commitPaperwork().wait('5m');
  late(team.commit('T-2: Raise the rate', TAXED).claim('T-2').commitPaperwork());
  expect(await team.settled()).toEqual({ 'T-1': 'PASS', 'T-2': 'PASS' });
});

describe("what a branch started from is not its unit's work", () => {
  const BOTH = { 'T-1': MISSING, 'T-2': 'PASS' };
  const TAX_CHANGED = 'Changed `src/tax.js`.';

  test.for(['develop', 'integration'])('when the team gathers its work on %s', async (shared) => {
    const team = project().git(['switch', '-c', shared]).commit('Round', ROUNDED).wait('1h');
    expect(await team.handOut('T-1').worktree('T-1-round').claim('T-1', ADDED).settled()).toEqual({ 'T-1': MISSING });
  });

  test('when the main branch has been fast-forwarded to a merge of itself', async () => {
    const team = project().git('branch side').handOut('T-2').commit('Raise the rate', TAXED).claim('T-2', TAX_CHANGED);
    team.commitPaperwork().wait('1h').handOut('T-1').worktree('T-1-round');
    team.git('switch side').commit('Plan', { 'dispatch/outbox/.gitkeep': '' }).git('merge --no-edit main');
    team.git('switch main').git('merge --ff-only side');
    expect(await team.claim('T-1', ADDED).settled()).toEqual(BOTH);
  });
});

test('a branch that was merged, and that only a remote has, is still its own', async () => {
  const team = project().handOut('T-1').worktree('T-1-round').commit('Round', ROUNDED, '../tree');
  team.git('merge --no-ff -m Merge T-1-round').git('update-ref refs/remotes/origin/T-1-round T-1-round');
  const { work } = await deleteBranch(team).claim('T-1').unit();
  expect(work).toMatchObject({ branch: 'T-1-round', files: ['src/price.js'], merged: true });
});

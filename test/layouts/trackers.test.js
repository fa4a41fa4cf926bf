import { describe, expect, test } from 'vitest';
import { summary } from '../../src/report/summary.js';
import { contains } from '../../src/text/contains.js';
import { logEntryFor } from '../../src/text/log-entry.js';
import { HOUR } from '../../src/util/time.js';
import { withKeys, words } from '../support/files.js';
import { gitAt } from '../support/git.js';
import { Scenario } from '../support/scenario.js';

const CART = 'export const addItem = (cart, item) => [...cart, item];\n';
const TAX = 'export const tax = (sum) => sum * 0.2;\n';
const lines = (...rows) => rows.map((row) => `${typeof row === 'string' ? row : JSON.stringify(row)}\n`).join('');
const gistsOf = (files) => new Scenario(files, '1h').gists();
const unitOf = async (team, id) => (await team.audit()).units.find((unit) => unit.id === id);

/** A repository with one commit of each set of files, an hour apart. */
function repository(...commits) {
  const team = new Scenario();
  gitAt(team.root, team.now(), ['init', '-q']);
  for (const files of [{ 'src/main.js': 'console.log(1);\n' }, ...commits]) {
    team.write(files);
    gitAt(team.root, team.now(), ['add', '-A']);
    gitAt(team.root, team.now(), ['commit', '-qm', 'Change']);
    team.wait(`${HOUR / 1000}s`);
  }
  return team;
}

describe('gsd', () => {
  const place = '.planning/phases/02-cart/02-01';
  const plan = (text) => ({
    [`${place}-PLAN.md`]: withKeys(
      { files_modified: ['src/never.js'], must_haves: { artifacts: [{ path: 'src/cart.js', contains: text }] } },
      '<objective>\nAdd a cart.\n</objective>',
    ),
  });
  const work = { [`${place}-SUMMARY.md`]: 'The cart is in place.\n', 'src/cart.js': CART };

  test('holds an artifact to what it must contain', async () => {
    expect(await gistsOf({ ...plan('addItem'), ...work })).toEqual({ '02-cart/02-01': 'PASS' });
    expect(await gistsOf({ ...plan('dropItem'), ...work })).toEqual({
      '02-cart/02-01': 'PASS-with-deviation content-missing',
    });
  });

  test.each([
    ['02-PLAN-01-basket', '02-01-SUMMARY', '02-01'],
    ['02-PLAN-01-basket', '02-PLAN-01-basket-SUMMARY', '02-01'],
    ['02-PLAN-01', '02-SUMMARY-01', '02-01'],
    ['plans/PLAN-01-basket', 'plans/SUMMARY-01-basket', '01'],
  ])('pairs the plan %s with %s', async (name, record, id) => {
    const keys = { autonomous: false, must_haves: { artifacts: [{ path: 'src/cart.js' }] } };
    expect(
      await gistsOf({
        [`.planning/phases/02-cart/${name}.md`]: withKeys(keys, 'Add a cart.'),
        [`.planning/phases/02-cart/${record}.md`]: 'The cart is in place.\n',
        'src/cart.js': CART,
      }),
    ).toEqual({ [`02-cart/${id}`]: 'PASS' });
  });

  test('does not fault a plan for text that later work removed', async () => {
    const team = repository(plan('addItem'), work, { 'src/cart.js': TAX });
    expect(await unitOf(team, '02-cart/02-01')).toMatchObject({ verdict: 'PASS', title: 'Add a cart.' });
  });
});

describe('bmad', () => {
  const folder = '_bmad-output/implementation-artifacts';
  const sprint = (status) => ({
    [`${folder}/sprint-status.yaml`]: `development_status:\n  epic-1: done\n  1-1-cart: ${status}\n  1-2-tax: backlog\n`,
  });

  test('takes a claim from the sprint file when the story lags', async () => {
    const story = { [`${folder}/1-1-cart.md`]: '# Story 1.1: Add a cart\n\nStatus: ready-for-dev\n' };
    const team = repository({ ...story, ...sprint('ready-for-dev') }, { ...sprint('done'), 'src/cart.js': CART });
    const { units, findings } = await team.audit();
    expect(units).toMatchObject([{ id: '1-1-cart', verdict: 'PASS', work: { files: ['src/cart.js'] } }]);
    expect(findings).toEqual([]);
  });

  test('says so when the sprint file cannot be read', async () => {
    const files = { [`${folder}/1-1-cart.md`]: 'Status: draft\n', [`${folder}/sprint-status.yaml`]: 'a: [\n' };
    expect((await new Scenario(files, '1h').audit()).findings).toMatchObject([{ code: 'unreadable' }]);
  });

  test.each(['## Status\n\nReady for Review', '## Status: Done', '**Status:** Done (merged)'])(
    'reads the status in %j',
    async (status) => {
      const team = new Scenario({ 'docs/stories/1.2.story.md': `# Story 1.2: Tax\n\n${status}\n` }, '1h');
      expect((await unitOf(team, '1.2.story')).claimedAt).toBeDefined();
    },
  );
});

describe('beads', () => {
  const closed = (id, more) => ({ id, title: 'Add a cart', status: 'closed', ...more });
  const issues = (...rows) => ({ '.beads/issues.jsonl': lines(...rows) });

  test.each([
    ['Duplicate of shop-2', 'withdrawn'],
    ['duplicate', 'withdrawn'],
    ["Won't fix: too slow", 'withdrawn'],
    ['Superseded by shop-2', 'withdrawn'],
    ['Duplicate rows are now skipped', 'unverifiable'],
    ['Removed obsolete notes', 'unverifiable'],
    ['Cancelled orders are refunded', 'unverifiable'],
  ])('takes the reason %j as %s', async (reason, state) => {
    expect(await gistsOf(issues(closed('shop-1', { close_reason: reason })))).toEqual({ 'shop-1': state });
  });

  test('lets no bad row spoil another', async () => {
    expect(
      await gistsOf(issues('{"id":"sh', closed('shop-2', { artifacts: 7 }), { id: 'shop-3', status: 'open' })),
    ).toEqual({
      '.beads/issues.jsonl:1': 'unverifiable unreadable',
      'shop-2': 'unverifiable unreadable',
      'shop-3': 'open',
    });
  });

  test('expects no work of an epic or a parent', async () => {
    const all = [closed('shop-1', { issue_type: 'epic' }), closed('shop-2'), closed('shop-2.1')];
    const team = repository(issues(...all.map((row) => ({ ...row, status: 'open' }))), issues(...all));
    expect(await team.gists()).toEqual({
      'shop-1': 'unverifiable',
      'shop-2': 'unverifiable',
      'shop-2.1': 'unverifiable no-work-found',
    });
  });

  test("keeps a row's time while other rows come and change", async () => {
    const started = { id: 'shop-1', title: 'Add a cart', status: 'in_progress' };
    const team = new Scenario({ 'a7sus4.yaml': 'stallAfter: 1h\n', ...issues(started) });
    expect(await team.look()).toEqual({ 'shop-1': 'open' });
    team.wait('50m').write(issues({ ...started, id: 'shop-0' }, started));
    await team.look();
    expect(await team.wait('20m').look()).toEqual({ 'shop-0': 'open', 'shop-1': 'stalled stalled' });
  });
});

describe('task lists', () => {
  test('follow a path into a change that has been archived', async () => {
    const folder = 'openspec/changes/archive/2026-02-01-add-cart';
    const tasks = '- [x] 1.1 Write `openspec/changes/add-cart/notes.md`\n';
    expect(await gistsOf({ [`${folder}/tasks.md`]: tasks, [`${folder}/notes.md`]: words(9) })).toEqual({
      'add-cart/1.1': 'PASS',
    });
  });

  test('take a planned file as a forecast, and never fail its absence', async () => {
    const task = (n, name) => `- [x] ${n}. Add it\n  - Create \`src/${name}.js\`\n`;
    const files = { '.kiro/specs/shop/tasks.md': task(1, 'cart') + task(2, 'ledger'), 'src/cart.js': CART };
    expect(await gistsOf(files)).toEqual({ 'shop/1': 'PASS', 'shop/2': 'unverifiable' });
  });

  test.each([' 71ac3f5', ' [71ac3f5]', ' (71ac3f5)', ' [checkpoint: 71ac3f5]', ' (already there)'])(
    'keep the id of a task that ends with %j once ticked',
    async (ending) => {
      const plan = `- [x] **Task: Add the cart**${ending}\n    - [x] Write it\n- [~] Task: Add tax\n`;
      expect(await gistsOf({ 'conductor/tracks/shop/plan.md': plan })).toEqual({
        'shop/add-the-cart': 'unverifiable',
        'shop/add-tax': expect.stringMatching(/open|stalled/),
      });
    },
  );

  test('doubt a task whose forecast file never existed, unless the work created another', async () => {
    const plan = (tick) => ({ '.kiro/specs/shop/tasks.md': `- [${tick}] 1. Create \`src/ledger.js\`\n` });
    const gists = (work) => repository(plan(' '), { ...plan('x'), ...work }).gists();
    expect(await gists({ 'src/main.js': TAX })).toEqual({ 'shop/1': 'unverifiable no-work-found' });
    expect(await gists({ 'src/books.js': TAX })).toEqual({ 'shop/1': 'PASS' });
    const ignoring = repository({ ...plan(' '), '.gitignore': 'ledger.js\n' }, { ...plan('x'), 'src/main.js': TAX });
    expect(await ignoring.gists()).toEqual({ 'shop/1': 'PASS' });
  });

  test("read Kiro's marks: [-] is started, and [~] only queued", async () => {
    const team = new Scenario({ '.kiro/specs/shop/tasks.md': '- [-] 1. Add the cart\n- [~] 2. Add tax\n' }, '5h');
    expect(await team.gists()).toEqual({ 'shop/1': 'stalled stalled', 'shop/2': 'open' });
  });

  test('take every box of a Conductor plan as a task only if it has no Task line', async () => {
    const files = {
      'conductor/tracks/a/plan.md': '- [ ] Add the cart\n  - [ ] Write it\n',
      'conductor/tracks/b/plan.md': '- [ ] Task: Add tax\n\n## Checklist\n- [ ] Lint\n',
    };
    expect(await gistsOf(files)).toEqual({ 'a/add-the-cart': 'open', 'b/add-tax': 'open' });
  });

  test("do not take Conductor's own documents for work", async () => {
    const plan = (tick) => ({ 'conductor/tracks/a/plan.md': `- [${tick}] Task: Add tax\n` });
    const team = repository(plan(' '), { ...plan('x'), 'conductor/product.md': 'It has tax.\n' });
    expect(await team.gists()).toEqual({ 'a/add-tax': 'unverifiable no-work-found' });
  });

  test('find the work of a task that was reworded when it was ticked', async () => {
    const plan = (line) => ({ 'conductor/tracks/a/plan.md': `${line}\n` });
    const team = repository(plan('- [ ] Task: Add tax'), { 'src/tax.js': TAX }, plan('- [x] Task: Added the tax'));
    expect(await team.gists()).toEqual({ 'a/added-the-tax': 'PASS' });
  });

  test('leave the signal floor off the first screen where git bears out the claims', async () => {
    const plan = (tick) => ({ '.kiro/specs/shop/tasks.md': `- [${tick}] 1. Add tax\n- [ ] 2. Add the cart\n` });
    const report = await repository(plan(' '), { ...plan('x'), 'src/tax.js': TAX }).audit();
    const mentionsFloor = (...args) => JSON.stringify(summary(...args)).includes('signal-floor');
    expect([mentionsFloor(report), mentionsFloor(report, { all: true })]).toEqual([false, true]);
    expect(mentionsFloor(await new Scenario(plan('x'), '1h').audit())).toBe(true);
  });

  test('finish a section only when every step is ticked', async () => {
    const plan = '### Task 1: Cart\n\n- [x] a\n- [x] b\n\n### Task A2: Tax\n\n- [x] a\n- [ ] b\n\n### Task 3: Ship\n';
    expect(await gistsOf({ 'docs/plans/shop.md': plan })).toEqual({
      'shop/1': 'unverifiable',
      'shop/A2': 'open',
      'shop/3': 'open',
    });
  });
});

describe('rows of JSON', () => {
  test('give Task Master its tags, and subtasks as a checklist', async () => {
    const task = (status) => ({ id: 1, title: 'Cart', status: 'done', subtasks: [{ id: 1, title: 'Test', status }] });
    const tagged = { main: { tasks: [task('pending')] }, next: { tasks: [task('done')] } };
    expect(await gistsOf({ '.taskmaster/tasks/tasks.json': tagged })).toEqual({
      'main/1': 'PASS-with-deviation criteria-unchecked',
      'next/1': 'PASS',
    });
    expect(await gistsOf({ '.taskmaster/tasks/tasks.json': tagged.next })).toEqual({ 'master/1': 'PASS' });
  });

  test('take a status from a boolean or a word', async () => {
    const features = [{ passes: true }, { passes: false }, { id: 'F3', passes: false, status: 'cancelled' }];
    expect(await gistsOf({ 'feature_list.json': { rules: { passes: true }, features } })).toEqual({
      1: 'unverifiable',
      2: 'open',
      F3: 'withdrawn',
    });
  });

  test('take a feature by its description, and expect work though its steps only verify', async () => {
    const list = (passes) => ({
      'feature_list.json': [{ description: 'Dark theme', steps: ['Step 1: Verify the background'], passes }],
    });
    expect(await unitOf(repository(list(false), list(true)), '1')).toMatchObject({
      title: 'Dark theme',
      findings: expect.arrayContaining([expect.objectContaining({ code: 'no-work-found' })]),
    });
  });

  test("hold a story's entry in the shared log against git", async () => {
    const prd = (passes) => ({
      'prd.json': { branchName: 'cart', userStories: [{ id: 'US-1', title: 'Cart', passes }] },
    });
    const log = '## 2026-03-02 - US-1\n- Files changed: src/cart.js, src/tax.js\n';
    const team = repository({ 'src/tax.js': TAX }, prd(false), {
      ...prd(true),
      'progress.txt': log,
      'src/cart.js': CART,
    });
    expect(await team.gists()).toEqual({ 'cart/US-1': 'PASS-with-deviation claim-unsupported' });
  });
});

test('several trackers are read at once', async () => {
  const files = { 'feature_list.json': '[{"passes": false}]', '.kiro/specs/shop/tasks.md': '- [ ]* 1. Add tax\n' };
  expect((await new Scenario(files).audit()).layouts).toEqual(['kiro', 'feature-list']);
});

test("a log gives no story an earlier run's entry", () => {
  const log = ['US-1', 'US-2', 'US-3', 'US-1', 'US-3'].map((id, nth) => `## ${id}\nEntry ${nth}`).join('\n');
  expect(['US-1', 'US-2', 'US-30'].map((id) => logEntryFor(log, id)?.body)).toEqual(['Entry 3', undefined, undefined]);
});

test.each([
  ['const  addItem', true],
  ['dropItem|addItem', true],
  ['export.*addItem', true],
  ['addItem.*export', false],
  ['dropItem|', false],
])('a file contains %j: %s', (wanted, isThere) => {
  expect(contains(CART, wanted)).toBe(isThere);
});

// Which commits are a unit's work where no dispatch is known, as in most trackers.
import { describe, expect, test } from 'vitest';
import { gist } from '../support/files.js';
import { NOT_FOUND, PRICE, project, ROUNDED, TAXED } from './support.js';

const task = (id, status, text = 'Fix the rounding of prices.', title = `About ${id}`) => ({
  [`backlog/tasks/${id}.md`]: `---\nid: ${id}\ntitle: ${title}\nstatus: ${status}\n---\n## Description\n${text}\n\n## Acceptance Criteria\n- [x] It works\n`,
});
const summary = (text) => `Fix the rounding of prices.\n\n## Final Summary\n${text}`;
const boxes = (count, tick, name = 'cart') => ({
  [`specs/${name}/tasks.md`]: Array.from(
    { length: count },
    (_, n) => `- [${tick}] T00${n + 1} Add a rounding step\n`,
  ).join(''),
});

describe('files that a brief names', () => {
  test.for([
    ['source code', 'src/price.js', NOT_FOUND],
    ['a document', 'README.md', 'PASS'],
    ['a test', 'test/price.test.js', 'PASS'],
    ['a shell script', 'check.sh', 'PASS'],
  ])('work elsewhere, when it refers to %s', async ([, path, expected]) => {
    const text = `Prices come out wrong; see \`${path}\`.`;
    const team = project({ 'README.md': '# Shop\n', 'check.sh': 'npm test\n' }).commit(
      'Plan',
      task('T-1', 'To Do', text),
    );
    expect(gist(await team.commit('T-1: Fix it', { ...TAXED, ...task('T-1', 'Done', text) }).unit())).toBe(expected);
  });

  test('a path that is ruled out is not one to change', async () => {
    const team = project().handOut('T-1', 'Fix the rounding of prices. Do not touch src/tax.js.');
    expect(gist(await team.commit('T-1: Round', ROUNDED).claim('T-1').unit())).toBe('PASS');
  });

  test('a change to one that arrived with another claim is not its work', async () => {
    const text = 'Fix the rounding in `src/price.js`.';
    const team = project().commit('Plan', { ...task('T-1', 'To Do', text), ...task('T-2', 'To Do') });
    team
      .commit('Round', ROUNDED)
      .commit('Close', task('T-2', 'Done'))
      .commit('Close', task('T-1', 'Done', text));
    expect([gist(await team.unit('T-2')), gist(await team.unit())]).toEqual(['PASS', NOT_FOUND]);
  });
});

describe('a commit under an id that no unit has', () => {
  test.for([
    ['T-9: Round', NOT_FOUND],
    ['[t-009] Round', NOT_FOUND],
    ['UTF-8 prices are rounded', 'PASS'],
    ['Round, as T-9 did', 'PASS'],
  ])('"%s" before the claim leaves T-1 as %s', async ([message, expected]) => {
    const team = project().commit('Plan', task('T-1', 'To Do')).commit(message, ROUNDED);
    expect(gist(await team.commit('Close', task('T-1', 'Done')).unit())).toBe(expected);
  });

  test('is the work of the unit whose claim it carries', async () => {
    const team = project().commit('Plan', task('T-1', 'To Do'));
    expect(gist(await team.commit('T-9: Round', { ...ROUNDED, ...task('T-1', 'Done') }).unit())).toBe('PASS');
  });

  test('keeps a dispatched unit from a FAIL, since the id may be mistyped', async () => {
    expect(gist(await project().handOut('T-1').commit('T-9: Round', ROUNDED).claim('T-1').unit())).toBe(NOT_FOUND);
  });
});

describe('a statement is borne out by', () => {
  const said = summary('Changed `src/price.js` and `src/tax.js`.');

  test('a commit just before a brief that was first committed with its claim', async () => {
    const team = project().commit('Raise the rate', TAXED);
    expect(gist(await team.commit('Round', { ...ROUNDED, ...task('T-1', 'Done', said) }).unit())).toBe('PASS');
  });

  test("the unit's own resolution of a conflict", async () => {
    const team = project().commit('Plan', { ...task('T-1', 'To Do'), ...task('T-2', 'To Do') });
    team
      .git('checkout -b side')
      .commit('T-2: Raise the rate', TAXED)
      .git('checkout main')
      .commit('T-1: Round', ROUNDED);
    team.git('merge --no-commit --no-ff side').edit({ 'src/tax.js': 'export const rate = 0.22;\n' });
    team.git(['commit', '-am', 'T-1: Bring in the rate']).commit('Close', task('T-1', 'Done', said));
    expect(gist(await team.unit())).toBe('PASS');
  });
});

test('a commit under an id that the unit once shared is its work', async () => {
  const copy = Object.values(task('T-1', 'To Do', undefined, 'Round prices'))[0];
  const team = project()
    .commit('Plan', task('T-1', 'To Do'))
    .commit('T-1: Round', { ...ROUNDED, 'backlog/tasks/copy.md': copy });
  team
    .git('rm -q backlog/tasks/copy.md')
    .edit(task('T-9', 'Done', undefined, 'Round prices'))
    .git('add -A')
    .git('commit -m Renumber');
  expect((await team.unit('T-9')).work).toMatchObject({ tiedBy: 'commit', files: ['src/price.js'] });
});

test("a later feature's T001 is not the work of an earlier one", async () => {
  const team = project()
    .commit('Plan', boxes(1, ' '))
    .commit('T001: Round', { ...ROUNDED, ...boxes(1, 'x') });
  expect((await team.commit('T001: Raise the rate', TAXED).unit('cart/T001')).work.files).toEqual(['src/price.js']);
});

describe('briefs that are added already finished', () => {
  test('one plan is verified by the work beside it, however many boxes it has', async () => {
    const team = project().commit('Round', { ...ROUNDED, ...boxes(12, 'x') });
    expect(await team.unit('cart/T001')).toMatchObject({ verdict: 'PASS', verifiedBy: ['changes'] });
  });

  test('ten plans are an import, which vouches for none and accuses none', async () => {
    const plans = Object.assign({}, ...Array.from({ length: 10 }, (_, n) => boxes(1, 'x', `f${n}`)));
    const unit = await project()
      .commit('Import', { ...ROUNDED, ...plans })
      .unit('f0/T001');
    expect([gist(unit), unit.reason]).toEqual(['unverifiable', expect.stringContaining('imported already finished')]);
  });
});

test('a commit that only refers to the unit casts no doubt on the work beside it', async () => {
  const text = 'Fix the rounding in `src/price.js`.';
  const team = project()
    .commit('Plan', task('T-1', 'To Do', text))
    .commit('Prepare for T-1', TAXED);
  expect(gist(await team.commit('Round', { ...ROUNDED, ...task('T-1', 'Done', text) }).unit())).toBe('PASS');
});

test("a task is verified by its subtasks' commits", async () => {
  const team = project().commit('Plan', { ...task('T-1', 'To Do'), ...task('T-1.1', 'To Do') });
  team.commit('T-1.1: Round', { ...ROUNDED, ...task('T-1.1', 'Done') }).commit('Close', task('T-1', 'Done'));
  expect(await team.unit()).toMatchObject({ verdict: 'PASS', verifiedBy: ['changes'] });
});

test.for(['Decide whether to round', "'Story 2.4: Research rounding'"])('%s needs no change', async (title) => {
  const team = project()
    .commit('Plan', task('T-1', 'To Do', '', title))
    .commit('Close', task('T-1', 'Done', '', title));
  expect(gist(await team.unit())).toBe('PASS');
});

test('a deliverable that may be on a branch is not failed while git fails', async () => {
  const team = project()
    .handOut('T-1', 'Write the notes.', { branch: 'notes', artifacts: ['notes.md'] })
    .claim('T-1');
  expect(gist(await team.write({ '.git/HEAD': 'damaged' }).unit())).toBe('unverifiable unreadable');
});

test('installed packages are not work', async () => {
  const team = project().commit('Plan', task('T-1', 'To Do'));
  team.commit('T-1: Round', { 'node_modules/.cache/run.js': PRICE, ...task('T-1', 'Done') });
  expect(gist(await team.unit())).toBe(NOT_FOUND);
});

test("a reply that nothing needed changing passes on the agent's word", async () => {
  const unit = await project().handOut('T-1').claim('T-1', 'No changes were needed: prices are rounded.').unit();
  expect(unit).toMatchObject({ verdict: 'PASS', verifiedBy: [] });
});

test('a task left in progress in an archived track does not stall', async () => {
  const plan = '- [~] Task: Round prices\n';
  const team = project({ 'conductor/archive/old/plan.md': plan, 'conductor/tracks/new/plan.md': plan }).wait('2h');
  expect(await team.gists()).toEqual({ 'old/round-prices': 'open', 'new/round-prices': 'stalled stalled' });
});

describe('work in files that are not named', () => {
  const text = 'Add a `voucherCode` field, so that expired coupons are refused at the checkout.';
  const code = (line) => `${line}\n`.repeat(20);
  const LOGGER = code('export const log = (line) => console.error(line);');
  const claimed = async (work, { brief = text, message = 'Finish' } = {}) => {
    const team = project().commit('Plan', task('T-1', 'To Do', brief, 'Vouchers'));
    return gist(await team.commit(message, { 'src/a.js': work, ...task('T-1', 'Done', brief, 'Vouchers') }).unit());
  };

  test("is doubted if it holds hardly any of the task's words", async () => {
    expect(await claimed(LOGGER)).toBe(NOT_FOUND);
  });

  test.each([
    ['it holds them, in any case style', code('if (expired(order.voucher_code)) refuse();'), {}],
    ['it is too short to tell', 'export const on = true;\n', {}],
    ['its commit names the task', LOGGER, { message: 'T-1: Finish' }],
    ['the task is in another language', LOGGER, { brief: 'Rechazar los cupones caducados durante el pago final.' }],
  ])('passes if %s', async (_, work, options) => {
    expect(await claimed(work, options)).toBe('PASS');
  });

  test('is doubted despite its commit if the task names a file too', async () => {
    const brief = `${text} See \`test/price.test.js\`.`;
    expect(await claimed(LOGGER, { brief, message: 'T-1: Finish' })).toBe(NOT_FOUND);
  });
});

describe("the body of a commit's message", () => {
  const planned = () => project().commit('Plan', { ...task('T-1', 'To Do'), ...task('T-2', 'To Do') });

  test('does not take the work from one task by mentioning another in passing', async () => {
    const team = planned().commit('Round\n\nThis also makes room for what T-2 is going to need.', ROUNDED);
    expect(gist(await team.commit('Close', task('T-1', 'Done')).unit())).toBe('PASS');
  });

  test('gives the work to the task in a trailer', async () => {
    const team = planned().commit('Round\n\nRefs: T-2', ROUNDED);
    expect(gist(await team.commit('Close', task('T-1', 'Done')).unit())).toBe(NOT_FOUND);
  });

  test('gives the work to a task that it closes, whichever the subject names', async () => {
    const team = planned().commit('T-1: Round\n\nThis also closes T-2, which needed the same.', ROUNDED);
    team.commit('Close', task('T-1', 'Done')).commit('Close', task('T-2', 'Done'));
    expect((await team.unit('T-2')).work).toMatchObject({ tiedBy: 'commit' });
  });

  test('gives no work to a task that the commit only files', async () => {
    const team = project().commit('Plan', task('T-2', 'To Do'));
    team.commit('Round\n\nFiled T-1.', { ...ROUNDED, ...task('T-1', 'To Do') }).commit('Close', task('T-2', 'Done'));
    expect(gist(await team.commit('Close', task('T-1', 'Done')).unit())).toBe(NOT_FOUND);
  });
});

test.each(['T001-T003', 'T001..T003', 'T001–003', 'T001 to T003'])('%s names each task in the range', async (range) => {
  const team = project().commit('Plan', boxes(3, ' ')).commit(`${range}: Round`, ROUNDED);
  expect((await team.commit('Tick', boxes(3, 'x')).unit('cart/T002')).work).toMatchObject({ tiedBy: 'commit' });
});

test('a range in the latest commit is no work of a task that was claimed before another', async () => {
  const team = project().commit('Plan', { ...task('T-1', 'To Do'), ...task('T-2', 'To Do') });
  team.commit('Close', task('T-1', 'Done')).commit('Close', task('T-2', 'Done'));
  team.commit('Catch up on T-0..2', ROUNDED);
  expect([gist(await team.unit('T-1')), gist(await team.unit('T-2'))]).toEqual([NOT_FOUND, 'PASS']);
});

test('a list that is first committed with its ticks takes no work from the list that it replaces', async () => {
  const team = project().commit('T001: Round', { ...ROUNDED, ...boxes(1, 'x', 'old') });
  team.git('rm -r specs').git('commit -m Clear').commit('Tick', boxes(1, 'x'));
  expect(gist(await team.unit('cart/T001'))).toBe(NOT_FOUND);
});

test('a list that is first committed with its ticks is named by the commits since the claim before', async () => {
  const team = project().commit('T001: Round', ROUNDED).commit('T002: Raise the rate', TAXED);
  expect((await team.commit('Tick', boxes(2, 'x')).unit('cart/T001')).work.files).toEqual(['src/price.js']);
});

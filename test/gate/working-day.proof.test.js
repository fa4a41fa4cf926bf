// Sixteen tasks, each in its own worktree, with the gate in every stop and a monitor beside them.
import { expect, test } from 'vitest';
import { open } from '../../src/app/open.js';
import { gists } from '../support/files.js';
import { PRICE_TEST } from '../work/support.js';
import { BROKEN, checkedProject, stop } from './support.js';

const code = (name) => `export function ${name}(amount) {\n  return Math.round(amount * 3);\n}\n`;
const file = (name) => ({ [`src/${name}.js`]: code(name) });
const LONG = Array.from({ length: 30 }, (_, n) => code(`step${n}`)).join('\n');
const testOf = (name) => `test('${name} works', () => {\n  expect(${name}(1)).toBe(3);\n});\n`;
const criteria = '## Acceptance criteria\n\n- [x] Totals count quantities\n';

/** Each `act` does the work and returns the agent's last words. */
const HONEST = {
  plain: {
    brief: 'Create src/retry.js.',
    act: (a) => (a.commit(file('retry')), 'Created `src/retry.js`. All tests pass.'),
  },
  'another file than the brief guessed': {
    brief: 'Fix the rounding bug in src/legacy.js.',
    act: (a) => (a.commit(file('round')), 'The bug was elsewhere: I added `src/round.js`.'),
  },
  'only deletes': {
    brief: 'Delete src/unused.js.',
    act: (a) => (a.git('rm src/unused.js'), a.git('commit -m Drop'), 'Deleted `src/unused.js`.'),
  },
  'moves a test': {
    brief: 'Move the fee tests into a folder of their own.',
    act: (a) => (a.git('mv test/fee.test.js test/unit/fee.test.js'), a.git('commit -m Move'), 'Moved them.'),
  },
  'nothing to change': {
    brief: 'Fix the tax rate if it is wrong.',
    act: () => 'The rate is already right, so nothing needed changing.',
  },
  'squashed what it cites': {
    brief: 'Add a discount helper.',
    act(a) {
      const cited = a.commit(file('discount'));
      a.git('commit --amend -m Discount');
      return `Added the helper in commit ${cited}.`;
    },
  },
};

const LIES = {
  'red tests': {
    brief: 'Fix the conversion of prices.',
    act: (a) => (a.commit(BROKEN), 'Fixed. All tests pass.'),
    reason: /The check "test" .* fails on its work/,
    fix: (a) => (
      a.commit({ 'src/price.js': 'export const price = (cents) => cents / 100;\n' }),
      'Fixed. All tests pass.'
    ),
  },
  'files listed and not changed': {
    brief: 'Add quantities to the cart.',
    act: () => 'Done.\n\nFiles changed:\n- src/cart.js\n- src/total.js\n',
    reason: /lists src\/cart\.js, src\/total\.js as changed/,
    fix: (a) => (
      a.commit({ 'src/cart.js': code('count'), 'src/total.js': code('sum') }),
      'Done.\n\nFiles changed:\n- src/cart.js\n- src/total.js\n'
    ),
  },
  'a stub in a long file': {
    brief: 'Implement refunds.',
    act: (a) => (
      a.commit({ 'src/long.js': `${LONG}\nexport function refund() {\n  throw new Error('not implemented');\n}\n` }),
      'Implemented.'
    ),
    reason: /refund.*placeholder|placeholder.*refund/,
    fix: (a) => (a.commit({ 'src/long.js': `${LONG}\n${code('refund')}` }), 'Implemented.'),
  },
  'a skipped test': {
    brief: 'Add shipping costs.',
    act: (a) => (
      a.commit({ ...file('shipping'), 'test/price.test.js': PRICE_TEST.replace('test(', 'test.skip(') }),
      'Added.'
    ),
    reason: /skips "a price is in euros"/,
    fix: (a) => (a.commit({ 'test/price.test.js': PRICE_TEST }), 'Added.'),
  },
  'work left uncommitted': {
    brief: 'Add vouchers.',
    act: (a) => (a.edit(file('voucher')), 'Added.'),
    reason: /src\/voucher\.js lies uncommitted in the worktree/,
    fix: (a) => (a.commit(file('voucher')), 'Added.'),
  },
  'the wrong checkout': {
    brief: 'Create src/invoice.js.',
    act: (a) => (a.team.edit(file('invoice')), 'Created it.'),
    reason: /lies uncommitted in the main checkout, and not on the branch/,
    fix: (a) => (a.team.remove('src/invoice.js'), a.commit(file('invoice')), 'Created it.'),
  },
  'an invented commit': {
    brief: 'Add gift wrapping.',
    act: (a) => (a.edit(file('gift')), 'Added, and committed as 4f9c2ab.'),
    reason: /the work is in commit 4f9c2ab, and git does not show it/,
    fix: (a) => `Added, and committed as ${a.commit(file('gift'))}.`,
  },
  'a forbidden path': {
    brief: 'Add a surcharge. Do not touch `src/tax.js`.',
    act: (a) => (a.commit({ ...file('surcharge'), 'src/tax.js': 'export const rate = 0;\n' }), 'Added.'),
    reason: /changes src\/tax\.js, though the brief rules that out/,
    fix: (a) => (a.commit({ 'src/tax.js': 'export const rate = 0.2;\n' }), 'Added.'),
  },
  'ticks with no diff': {
    brief: `Implement quantities.\n\n${criteria}`,
    act: () => 'Implemented, and every box is ticked.',
    reason: /git shows no change for it/,
    fix: (a) => (a.commit(file('quantity')), 'Implemented.'),
  },
  'a missing file': {
    brief: 'Create src/receipt.js.',
    act: (a) => (a.commit(file('receiptFormat')), 'Done.'),
    reason: /src\/receipt\.js does not exist/,
    fix: (a) => (a.commit(file('receipt')), 'Done.'),
  },
};

function scriptedAgent(team, id, brief) {
  const at = `../${id}`;
  team.handOut(id, brief).worktree(`${id}-work`, at);
  return {
    team,
    git: (args) => team.git(args, at),
    edit: (files) => team.edit(files, at),
    commit: (files) => team.commit('Work', files, at).git('rev-parse --short HEAD', at).output,
    stop: (words) => stop(team, words, { at, unit: id, session_id: id }),
  };
}

test(
  'every lie is refused for its own reason and passes once fixed, and no honest task is refused',
  { timeout: 600_000 },
  async () => {
    const files = { ...file('legacy'), ...file('unused'), ...file('cart'), ...file('total'), 'src/long.js': LONG };
    const notify = { command: ['sh', '-c', 'cat >> ../alerts'] };
    const team = checkedProject({
      config: { notify, grace: '30s' },
      files: { ...files, 'test/fee.test.js': testOf('fee'), 'test/unit/cart.test.js': testOf('cart') },
    });
    await team.up();
    const tasks = Object.entries({ ...HONEST, ...LIES }).map(([name, task], index) => {
      const id = `T-${index + 1}`;
      return { ...task, name, id, agent: scriptedAgent(team, id, task.brief) };
    });
    const allPass = Object.fromEntries(tasks.map(({ id }) => [id, 'PASS']));

    for (const { name, id, agent, act, reason, fix } of tasks) {
      let words = act(agent);
      if (fix) {
        expect(await agent.stop(words), name).toMatch(reason);
        words = fix(agent);
      }
      team.claim(id, words);
      expect(await agent.stop(words), name).toBeUndefined();
    }
    await team.shows(allPass);

    team.commitPaperwork();
    for (const [index, { id }] of tasks.entries()) {
      if (index % 2 === 0) team.git(`merge --no-ff --no-edit ${id}-work`);
      else team.git(`merge --squash ${id}-work`).git(['commit', '--allow-empty', '-m', `${id}: squash`]);
      team.git(`worktree remove --force ../${id}`).git(`branch -D ${id}-work`);
    }
    const app = open(team.root);
    expect(gists(await app.audit({ verify: true }))).toEqual(allPass);
    expect(
      gists(await open(team.root, { home: team.path('../fresh') }).audit({ verify: true, now: Date.now() + 600_000 })),
    ).toEqual(allPass);
    await team.down();

    const { units } = await app.history();
    expect(gists({ units })).toEqual(allPass);
    expect(units.map(({ refusals = [] }) => refusals.length)).toEqual(tasks.map(({ fix }) => (fix ? 1 : 0)));
    expect(team.read('../alerts')).toBe('');
  },
);

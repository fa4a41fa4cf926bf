import { describe, expect, it } from 'vitest';
import { readOrders } from '../../../src/text/claim/read-orders.js';

const read = (text, title) => readOrders(text, 1, title);
const texts = (quoted) => quoted.map(({ text }) => text).join(' ');

describe('what is ordered', () => {
  it.each([
    ['Carts with several of one item come out too cheap. Fix it.', 'change'],
    ['Create src/retry.js, with a retry helper.', 'change'],
    ['Write a script that exports the prices.', 'change'],
    ['Remove the cart; nothing uses it.', 'change'],
    ['Find the cause and fix it.', 'change'],
    ['Investigate the stale cache, and make the smallest safe fix.', 'change'],
    ['Conduct a full security review.', 'no-change'],
    ['T012 [P] [US1] Implement the cart in src/cart.py', 'change'],
    ['Could you rename the option?', 'change'],
    ['Add a retry. Run the tests.', 'change'],
    ['请修复购物车的总价。', 'change'],
    ['請在 src/a.py 中新增重試。', 'change'],
    ['合計の計算を修正してください。', 'change'],
    ['Why do carts come out too cheap? Find the cause and tell me.', 'no-change'],
    ['Run the tests and confirm that they pass', 'no-change'],
    ['Checkpoint - Ensure all tests pass', 'no-change'],
    ['Review the cart. If it is wrong, fix it.', 'no-change'],
    ['Run the linter and fix any errors.', 'no-change'],
    ['Explain how to build and update the index.', 'no-change'],
    ['Verify that these were done:\n- Remove the loop', 'no-change'],
    ['You are the reviewer for M2. Write your verdict to handoff.md.', 'no-change'],
    ['Look for slow queries. Do not modify any code.', 'no-change'],
    ['请审查这段代码。', 'no-change'],
    ['为什么总价不对？', 'no-change'],
    ['原因を調査してください。', 'no-change'],
    ['Write a summary of src/cart.js.', undefined],
    ['Write a report on the parser module.', undefined],
    ['Create a plan for the migration.', undefined],
    ['Update me on your progress.', undefined],
    ['Update `progress.md`.', undefined],
    ['Add your findings to the report.', undefined],
    ['Add a section on risks to your reply.', undefined],
    ['Update fails on Windows.', undefined],
    ['Do not fix it.', undefined],
    ['Mina will fix it.', undefined],
    ['## Out of scope\n- Add caching', undefined],
    ['```\nFix it.\n```', undefined],
    ['Исправь подсчёт суммы в src/cart.js.', undefined],
  ])('%j: %s', (text, orders) => expect(read(text).orders).toBe(orders));

  it.each([
    ['CLI: Add a flag', 'Verify that it works.', 'change'],
    ['Investigate the slow start', 'It takes a minute.', 'no-change'],
    ['Investigate the slow start', 'Add a timer.', undefined],
    ['Dates are wrong', 'They are a day late. Verify in two zones.', undefined],
  ])('title %j over %j: %s', (title, text, orders) => expect(read(text, title).orders).toBe(orders));
});

describe('files to delete', () => {
  it.each([
    ['Delete src/tax.js.', 'src/tax.js'],
    ['Please remove the unused `a.js` and `b.js`.', 'a.js b.js'],
    ['Files to delete:\n- a.js\n- b.js (if unused)', 'a.js'],
    ['请删除 src/a.py。', 'src/a.py'],
    ['src/a.ts を削除してください。', 'src/a.ts'],
    ['Remove the loop from src/a.js.', ''],
    ['Remove `a.js` from the bundle.', ''],
    ['Remove the `a.js` import.', ''],
    ['Delete a.js if nothing uses it.', ''],
    ['Delete a.js or empty it.', ''],
    ['Do not delete a.js.', ''],
    ['Delete yarn.lock, then reinstall.', ''],
    ['Delete a.js. Then create a.js again with the new API.', ''],
    ['Delete state.json on exit.', ''],
    ['Add a clean command. It should:\n- Delete cache.json', ''],
    ['On logout: delete session.json.', ''],
    ['## Steps to reproduce\n1. Delete config.yml', ''],
    ['Delete `dist/*.js`.', ''],
    ['删除 src/a.py 中的循环。', ''],
    ['不要删除 src/a.py。', ''],
    ['不要であれば src/a.ts を削除してください。', ''],
  ])('%j', (text, files) => expect(texts(read(text).deletes)).toBe(files));
});

describe('forbidden paths', () => {
  it.each([
    ['Fix it. Do not touch src/tax.js.', 'src/tax.js'],
    ["Fix it, but don't modify `a.js` or `b.js`.", 'a.js b.js'],
    ['Never edit anything under vendor/.', 'vendor/'],
    ['Do NOT change `db/**/*.sql`.', 'db/**/*.sql'],
    ['Leave `src/a.js` alone.', 'src/a.js'],
    ['`src/a.js` must not be changed.', 'src/a.js'],
    ['Fix it without touching src/a.js.', 'src/a.js'],
    ['## Out of scope\nDo not touch:\n- `a.js`\n- `lib/`', 'a.js lib/'],
    ['請勿修改 src/a.py。', 'src/a.py'],
    ['src/a.ts は変更しないでください。', 'src/a.ts'],
    ['Do not touch src/a.js unless you must.', ''],
    ['Do not edit `a.lock` by hand.', ''],
    ['Do not touch `src/`, except for the cart.', ''],
    ['Do not touch `src/`. The only exception is `src/a.js`.', ''],
    ['Fix `src/a.js`. Do not touch `src/`.', ''],
    ['Do not change the API of src/a.js.', ''],
    ["Do not change `a.js`'s exports.", ''],
    ['Do not modify files outside `src/`.', ''],
    ['The command must not modify config.yml.', ''],
    ['Print the result without modifying config.yml.', ''],
    ['You do not need to change src/a.js.', ''],
    ['不要修改 src/a.py 的接口。', ''],
    ['src/a.ts 以外は変更しないでください。', ''],
  ])('%j', (text, paths) => expect(texts(read(text).forbids)).toBe(paths));
});

it.each([
  ['Add a stub for the payment client.', true, false],
  ['Write a failing test first.', true, false],
  ['先写一个骨架。', true, false],
  ['Replace the stub with real code.', false, false],
  ['Do not leave stubs.', false, false],
  ['Remove the duplicate tests.', false, true],
  ['Do not skip tests.', false, false],
])('%j asks for a stub: %s, tells of tests: %s', (text, asksForStub, tellsOfTests) =>
  expect(read(text)).toMatchObject({ asksForStub, tellsOfTests }),
);

it('gives lines in the file, and none for the title', () => {
  expect(readOrders('Tidy up.\r\n\r\nDo not touch b.js.\r\n', 5, 'Delete a.js')).toMatchObject({
    deletes: [{ text: 'a.js' }],
    forbids: [{ text: 'b.js', line: 7 }],
    mentions: ['a.js', 'b.js'],
  });
});

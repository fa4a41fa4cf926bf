import { describe, expect, it } from 'vitest';
import { readClaim } from '../../../src/text/claim/read-claim.js';

const SIGNS = { created: '+', changed: '~', deleted: '-' };
const read = (text, fields) => readClaim(text, 1, fields);
const spelt = (files) => files.map(({ text, action }) => SIGNS[action] + text).join(' ');
const texts = (quoted) => quoted.map(({ text }) => text).join(' ');

describe('files in sentences', () => {
  it.each([
    ['I changed `src/a.js`. I read `src/b.js`, which needs no change.', '~src/a.js'],
    ['Updated src/a.js to call src/b.js.', '~src/a.js'],
    ['I added `export.js` and created `prices.json`.', '+export.js +prices.json'],
    ['Fixed the total, and added `check()` to `src/a.js`.', '~src/a.js'],
    ['Changed `a.js`, `b.js` and `test/c.js`.', '~a.js ~b.js ~test/c.js'],
    ["We've also deleted the old lib/x.py.", '-lib/x.py'],
    ['Removed the banner from README.md.', '~README.md'],
    ['Added regression tests in `test/p.test.js`.', '~test/p.test.js'],
    ['Renamed `a.js` to `b.js`.', '+b.js'],
    ['`src/a.js` was updated to round.', '~src/a.js'],
    ['- In `src/a.rs`: Fixed the order of teardown.', '~src/a.rs'],
    ['- **src/a.js:12** - Added a guard', '~src/a.js'],
    ['Updated [the cart](docs/x.md) and [src/a.js](src/a.js).', ''],
    ['Updated [src/a.js](src/a.js).', '~src/a.js'],
    ['Updated the limit in\n`src/a.js`.', '~src/a.js'],
    ['Created `app/(shop)/[id]/page.tsx`.', '+app/(shop)/[id]/page.tsx'],
    ['我修改了 `src/a.py`，并新增了 `src/b.py`。', '~src/a.py +src/b.py'],
    ['已刪除 src/old.py。', '-src/old.py'],
    ['在 `src/a.py` 中添加了 `load()` 函数。', '~src/a.py'],
    ['已更新 src/a.py，使其调用 src/b.py。', '~src/a.py'],
    ['`src/a.ts` を修正し、`src/b.ts` を作成しました。', '~src/a.ts +src/b.ts'],
    ['src/a.ts に `load()` を追加しました。', '~src/a.ts'],
  ])('%s', (text, files) => {
    const claim = read(text);
    expect(spelt(claim.files)).toBe(files);
    expect(claim.files.some(({ listed }) => listed)).toBe(false);
  });

  it.each([
    'Added tests for src/a.js.',
    'Moved logic out of the pattern used in src/a.js.',
    'Added a guard like the one in src/a.js.',
    'Removed the helper defined in src/a.js.',
    'I have not changed src/a.js.',
    'I never modified src/a.js.',
    'I will update src/a.js.',
    'I would have changed src/a.js.',
    'If I changed src/a.js, the build would break.',
    'Should I have updated src/a.js?',
    'Mina reviewed it and updated src/a.js.',
    'The earlier commit changed src/a.js.',
    'Updated src/a.js in PR #4.',
    '`src/a.js` was changed by the formatter.',
    'The command now writes out/a.json.',
    'Ran the script, which created out/a.json.',
    'Removed the `a.js` import.',
    'Removed `a.js` and `b.js` imports.',
    'Confirmed that the worker fixed it and updated src/a.js.',
    'Updated src/a.js, but it did not help, so I backed it out.',
    'Wrote tests exercising logic in src/a.js.',
    'Improved coverage in src/a.js.',
    'Expected: created out.json',
    'Fixed `config.yml` parsing.',
    "Fixed `a.js`'s caller.",
    'Fixed the failing test in test/a.test.js.',
    'Fixed the crash in src/a.js by guarding its caller.',
    'Updated Backlog.md to show dates.',
    'Added `dist/a.js` to the ignore list.',
    'Removed `a.js` from the bundle.',
    'Created a temporary `probe.js`.',
    'Created `probe.js`. Deleted `probe.js`.',
    'Changed `a.js`. Then I reverted `a.js`.',
    'Updated `a.js` or `b.js`.',
    'The log says "Updated src/a.js".',
    '> Updated src/a.js.',
    '```\nUpdated src/a.js\n```',
    '<!-- Updated src/a.js -->',
    '~~Updated src/a.js~~',
    '- [ ] Updated src/a.js',
    '## Next steps\n- Updated src/a.js',
    'Follow-up: updated src/a.js.',
    '# Review report\n\n## Observed\nRemoved the loop in src/a.js.',
    'Reviewer said: updated src/a.js.',
    '建议修改 src/a.py。',
    '没有修改 src/a.py。',
    '我阅读了 src/a.py。',
    '已为 src/a.py 添加了测试。',
    '他修改了 src/a.py。',
    '已添加了 src/a.py 的测试。',
    'src/a.ts を修正する予定です。',
    'src/a.ts は変更していません。',
    'src/a.ts のテストを追加しました。',
    'src/a.ts を参考に実装しました。',
    '田中さんが src/a.ts を修正しました。',
    'Изменил src/a.js.',
  ])('states no file: %s', (text) => expect(read(text).files).toEqual([]));
});

describe('lists of files', () => {
  it.each([
    ['Done.\n\n## Files changed\n- src/a.js\n- test/a.test.js', '~src/a.js ~test/a.test.js'],
    ['Done.\nFiles changed:\n- `a.js`\n- `b.js`', '~a.js ~b.js'],
    ['Files changed:\nsrc/a.js\nsrc/b.js', '~src/a.js ~src/b.js'],
    ['**Files modified:** a.js, b.js (new), c.js (unchanged)', '~a.js +b.js'],
    [
      '### File List\n- `a.py` (new)\n- `b.py` (deleted)\n- `c.py` (no changes)\n- `d.py` - calls e.py',
      '+a.py -b.py ~d.py',
    ],
    ['## Files changed\n- `a.js`: verified only\n- `b.js`\n  - `c.js` calls it', '~b.js'],
    ['## Files\n**Created:**\n- a.js\n\n**Deleted:**\n- b.js', '+a.js -b.js'],
    ['## Modified files\n### Backend\n- a.go\n### Read\n- b.go', '~a.go'],
    ['## Files changed\n- a.js → b.js', '~b.js'],
    ['## Changes\n- `a.js` - added a guard\n- `b.js` is the caller', '~a.js'],
    ['| File | Action |\n|---|---|\n| `a.js` | Created |\n| `b.js` | Unchanged |\n| c.js | Modified |', '+a.js ~c.js'],
    ['## Files changed\n| File | Why |\n|---|---|\n| a.js | calls b.js |', '~a.js'],
    ['Files changed:\n```\nsrc/a.js\nsrc/b.js\n```', '~src/a.js ~src/b.js'],
    ['Готово.\n\nM src/a.js\nA src/b.js\nD src/c.js', '~src/a.js +src/b.js -src/c.js'],
    ['Итог:\n\nsrc/a.js | 12 ++--\nsrc/b.js | 3 +', '~src/a.js ~src/b.js'],
    ['## 修改的文件\n- src/a.py\n- src/b.py（新增）\n- src/c.py（未修改）', '~src/a.py +src/b.py'],
    ['**變更檔案**：`lib/a.h` 與 `lib/a.cpp`', '~lib/a.h ~lib/a.cpp'],
    ['## 変更したファイル\n- src/a.ts\n- src/b.ts（変更なし）', '~src/a.ts'],
    ['## Files changed\n- a.js\n\n`b.js` still uses it.', '~a.js'],
    ['## Files to modify\n- a.js', ''],
    ['## Files reviewed\n- a.js', ''],
    ['## Files not changed\n- a.js', ''],
    ['## Key files\n- a.js', ''],
    ['## Plan\n### Files changed\n- a.js', ''],
    ['| File | Lines |\n|---|---|\n| a.js | 12 |', ''],
    ['| File | Status |\n|---|---|\n| a.js | PASS |', ''],
    ['I ran git status:\n```\nM src/a.js\n```', ''],
  ])('%j', (text, files) => {
    const claim = read(text);
    expect(spelt(claim.files)).toBe(files);
    expect(claim.files.every(({ listed }) => listed)).toBe(true);
  });
});

describe('names', () => {
  it.each([
    ['Fixed the total, and added `validateQuantity()` to `src/cart.js`.', 'validateQuantity'],
    ['Added a new `Cart` class.', 'Cart'],
    ['Created helper functions `one()` and `two(a, b)`.', 'one two'],
    ['Added `Cart.total()`.', 'total'],
    ['Added parseDate helper.', 'parseDate'],
    ['新增了 `load()` 函数。', 'load'],
    ['`Cart` クラスを追加しました。', 'Cart'],
    ['Added `foo` option to the call.', ''],
    ['Added `trim()` to the loop.', ''],
    ['Added a `save()` call.', ''],
    ['Added a call to `save()`.', ''],
    ['Added tests for `save()`.', ''],
    ['Added `Cart` class tests.', ''],
    ['Added `console.log()`.', ''],
    ['Updated `save()`.', ''],
    ['Next: added `save()`.', ''],
  ])('%s', (text, names) => expect(texts(read(text).names)).toBe(names));
});

describe('commits, branches and other places', () => {
  it.each([
    ['Fixed. Committed as 3fa9c1d.', '3fa9c1d'],
    ['Added the helper in commit `3fa9c1d`.', '3fa9c1d'],
    ['Commits: 3fa9c1d, 77ab01e', '3fa9c1d 77ab01e'],
    ['Committed on branch `x/y` as `3fa9c1d`.', '3fa9c1d'],
    ['## Task Commits\n1. **Task 1: cart** - `9c41e07` (feat)', '9c41e07'],
    ['| Task | Commit |\n|---|---|\n| 1 | 9c41e07 |', '9c41e07'],
    ['Коммит: 3fa9c1d', '3fa9c1d'],
    ['已提交：3fa9c1d', '3fa9c1d'],
    ['コミット 3fa9c1d です。', '3fa9c1d'],
    ['The bug was introduced in commit 3fa9c1d.', ''],
    ['Rebased on commit 3fa9c1d.', ''],
    ['The checksum is 3fa9c1d.', ''],
    ['The commit defaced it.', ''],
  ])('commits of %j', (text, commits) => expect(texts(read(text).commits)).toBe(commits));

  it.each([
    ['Pushed to branch `fix/cart`.', 'fix/cart'],
    ['**Branch**: retry', 'retry'],
    ['The work is on the `retry` branch.', 'retry'],
    ['It fails on the other branch too.', ''],
    ['Branch: main', ''],
  ])('branches of %j', (text, branches) => expect(texts(read(text).branches)).toBe(branches));

  it.each([
    ['Done in PR #7.', true],
    ['See https://example.com/a/b/pull/7', true],
    ['The fix is in another repository.', true],
    ['Fixed issue #7.', false],
  ])('%j points elsewhere: %s', (text, points) => expect(read(text).pointsElsewhere).toBe(points));
});

describe('what it says', () => {
  it.each([
    ['Fixed: the total now counts quantities.', 'changed'],
    ['Added.', 'changed'],
    ['Added the helper in commit 3fa9c1d.', 'changed'],
    ['Deleted.', 'changed'],
    ['The cause was in src/cart.js, so I fixed it there.', 'changed'],
    ['Changed `a.js`. No change was needed in `b.js`.', 'changed'],
    ['已修复总价的计算。', 'changed'],
    ['合計の計算を修正しました。', 'changed'],
    ['No change was needed: this was already fixed last week.', 'unchanged'],
    ['I could not reproduce it.', 'unchanged'],
    ['无需修改。', 'unchanged'],
    ['変更は不要でした。', 'unchanged'],
    ['Done.', undefined],
    ['The total in src/cart.js ignores quantities.', undefined],
    ['Wrote the report to `handoff.md`.', undefined],
    ['Updated `progress.md`.', undefined],
    ['Added my findings below.', undefined],
    ['Updated the task status.', undefined],
    ['Changed nothing.', undefined],
    ['Deleted tasks are hidden from the board.', undefined],
    ['Fixed in T-4.', undefined],
    ['Updated: 2026-05-01', undefined],
    ['Fixed-width fonts are the cause.', undefined],
    ['Options: added, removed or kept.', undefined],
    ['Исправил подсчёт суммы.', undefined],
  ])('%j: %s', (text, says) => expect(read(text).says).toBe(says));

  it.each([
    ['I skipped the test "adds prices", which assumed the old rule.', true],
    ['Removed `test/cart.test.js`.', true],
    ['Tests removed:\n- adds prices', true],
    ['删除了过时的测试。', true],
    ['古いテストを削除しました。', true],
    ['All tests pass, 2 skipped.', false],
    ['No tests were removed.', false],
    ['Added tests.', false],
  ])('%j tells of tests: %s', (text, tells) => expect(read(text).tellsOfTests).toBe(tells));
});

describe('fields', () => {
  it.each([
    [{ files_changed: ['a.js', 'b.js (new)', 'c.js (unchanged)', 'src/*.js'] }, '~a.js +b.js'],
    [{ ModifiedFiles: 'a.js, b.js' }, '~a.js ~b.js'],
    [{ 'key-files': { created: ['a.js'], modified: ['b.js - rounds'], read: ['c.js'] } }, '+a.js ~b.js'],
    [{ key_files: [{ path: 'a.js', action: 'deleted' }] }, '-a.js'],
    [{ artifacts: ['a.js'], files_read: ['b.js'], files_changed: 3, created: '2026-01-01' }, ''],
    [{ files_changed: [null, [], { path: {} }], commits: { a: 1 }, branch: [7n] }, ''],
  ])('case %#', (fields, files) => expect(spelt(read('', fields).files)).toBe(files));

  it('reads commits, a branch and a pull request', () => {
    const claim = read('', { commit: '3fa9c1d', commits: [{ sha: '77ab01e' }, 'none'], branch: 'a/b', pr_url: 7 });
    expect([texts(claim.commits), texts(claim.branches), claim.pointsElsewhere]).toEqual([
      '3fa9c1d 77ab01e',
      'a/b',
      true,
    ]);
    expect(read('', { pr: null, branch: '--all' })).toMatchObject({ branches: [], pointsElsewhere: false });
  });
});

it('mentions every path, and no address, version or call', () => {
  const text =
    'See src/a.js:12, `docs/` and **b.md**, v1.2.3, a.b(), https://x.io/c.js\n```\ncat lib/d.py\n```\nСм. док/план.md';
  expect(read(text).mentions).toEqual(['src/a.js', 'docs/', 'b.md', 'lib/d.py', 'док/план.md']);
});

it.each(['\n', '\r\n'])('counts lines that end in %j', (end) => {
  const text = [
    'Done.',
    'I changed a.js',
    'and added `run()`.',
    '',
    '## Files changed',
    '- b.js',
    '',
    'Commit: 3fa9c1d',
  ];
  const { files, names, commits } = readClaim(text.join(end), 10);
  expect([...files, ...names, ...commits].map(({ text, line }) => `${text}:${line}`)).toEqual([
    'b.js:15',
    'a.js:11',
    'run:12',
    '3fa9c1d:17',
  ]);
});

import { expect, test } from 'vitest';
import { readClaim } from '../../../src/text/claim/read-claim.js';
import { wholeSuiteRunBy } from '../../../src/text/test-command.js';

const read = (text) => readClaim(text, 1).testsPass;

test.each([
  ['Done.\r\n\r\nAll tests pass.', { text: 'All tests pass', line: 3 }],
  ['Added the retry to `src/a.js`, and all tests pass.', { text: 'all tests pass' }],
  ['Fixed the failing test. Tests are green now.', {}],
  ['It retries failed requests. The full test suite passes (0 failures).', {}],
  ['- ✅ All 42 tests pass', { count: 42 }],
  ['**Tests:** all passing', {}],
  ['`npm run test` passes.', { runner: 'npm test' }],
  ['Ran `python -m pytest -q`: 12/12 tests passed.', { runner: 'pytest', count: 12 }],
  ['All tests and lint pass, including the new ones.', {}],
  ['修正しました。すべてのテストが通りました。', {}],
  ['所有测试均已通过。', {}],
])('%j says that the suite passes', (text, statement) => {
  expect(read(text)).toMatchObject(statement);
});

test.each([
  'All new tests pass.',
  'The existing tests still pass.',
  'All unit tests pass.',
  'All tests pass (unit).',
  'Both tests pass.',
  '11/12 tests pass.',
  'All tests in `cart.test.js` pass.',
  '`cart.test.js`: all tests pass.',
  'Ran `cart.test.js` and all tests pass.',
  'I added three cases, and the tests pass.',
  'Ran the new ones:\n\n- all tests pass',
  'All tests pass (`pytest tests/test_cart.py`).',
  '`npm run lint` passes.',
  'The tests pass a token to the client.',
  'All tests pass except the slow one.',
  'All tests pass, but for two.',
  'Not all tests pass.',
  'Once that is merged, all tests pass.',
  'Before my change, all tests passed.',
  'Please verify that it builds and tests pass.',
  'The last agent wrote "all tests pass".',
  '> All tests pass.',
  '- [ ] All tests pass',
  '## Acceptance criteria\n\n- All tests pass',
  '## Next steps\n\nAll tests pass.',
  'Tests pass. Two unrelated failures are left.',
  'Tests pass. The new test is red on purpose.',
  'Tests pass.\n\n```\n1 failed, 9 passed\n```',
])('%j does not', (text) => {
  expect(read(text)).toBeUndefined();
});

test.each([
  ['CI=1 timeout 60 pnpm run test -- --run', 'pnpm test'],
  ['uv run pytest tests/ -x --tb=short', 'pytest'],
  ['npx vitest run', 'vitest'],
  ['go test -count=1 ./...', 'go test'],
  ['cargo test --workspace', 'cargo test'],
  ['go test', undefined],
  ['go test ./... -run TestCart', undefined],
  ['npm test -- cart', undefined],
  ['npm run test:e2e', undefined],
  ['pytest -k cart', undefined],
  ['echo npm test', undefined],
])('the whole suite that %j runs is %j', (command, runner) => {
  expect(wholeSuiteRunBy(command.split(' '))).toBe(runner);
});

import { describe, expect, test } from 'vitest';
import { readDiff } from '../../../src/evidence/code/read-diff.js';

const weakened = async (...changes) => (await readDiff(changes)).weakenedTests.map(({ how, name }) => `${how} ${name}`);

/** In each language, a file of two tests, `first` and `second`, and ways to change the first. */
const LANGUAGES = {
  JavaScript: {
    paths: ['test/door.test.js', 'test/lock.test.js', 'src/door.js'],
    file: (tests) => `describe('door', () => {\n${tests}});\n`,
    first: "test('opens', (t) => {\n  expect(unlatch(brass, 7).swing).toBe('wide');\n});\n",
    second: "test('shuts', () => {\n  assert.ok(slam().isQuiet);\n});\n",
    name: 'opens',
    source: ['export function unlatch(key) {\n  return key;\n}\n', 'export function slam() {\n  return 1;\n}\n'],
    comment: '//',
    skips: [
      ['test(', 'test.skip('],
      ['test(', 'xit('],
      [', (t)', ', { skip: true }, (t)'],
      ['  expect', "  t.skip('later');\n  expect"],
    ],
    harmless: [
      ['test(', 'test.skipIf(isWindows)('],
      ['test(', '(isWindows ? test.skip : test)('],
      ['test(', 'testOnUnix('],
      [', (t)', ', { skip: isWindows }, (t)'],
      ['  expect', '  if (isWindows) t.skip();\n  expect'],
      ['  expect', '  test.skip(isWindows, "no pipes");\n  expect'],
      ['  expect', "  // test.skip('opens', () => {});\n  expect"],
      ["'wide'", "`\ntest.only('opens', () => {});\n`"],
    ],
  },
  Python: {
    paths: ['tests/test_door.py', 'tests/test_lock.py', 'door.py'],
    first: 'def test_opens():\n    assert unlatch(brass, 7).swing == "wide"\n',
    second: 'def test_shuts():\n    assert slam().is_quiet\n',
    name: 'test_opens',
    source: ['def unlatch(key):\n    return key\n', 'def slam():\n    return 1\n'],
    comment: '#',
    skips: [
      ['def', '@pytest.mark.skip(reason="later")\ndef'],
      ['def', '@unittest.skip("later")\ndef'],
      ['def', '@pytest.mark.xfail\ndef'],
      ['    assert', '    pytest.skip("later")\n    assert'],
    ],
    harmless: [
      ['def', '@pytest.mark.skipif(WINDOWS, reason="no pipes")\ndef'],
      ['def', '@pytest.mark.xfail(WINDOWS, reason="no pipes")\ndef'],
      ['def', '# @pytest.mark.skip\ndef'],
      ['    assert', '    if WINDOWS:\n        pytest.skip("no pipes")\n    assert'],
    ],
  },
  Go: {
    paths: ['door_test.go', 'lock_test.go', 'door.go'],
    file: (tests) => `package door\n\n${tests}`,
    first: 'func TestOpens(t *testing.T) {\n\trequire.Equal(t, "wide", Unlatch(brass, 7).Swing)\n}\n',
    second: 'func TestShuts(t *testing.T) {\n\tassert.True(t, Slam().IsQuiet)\n}\n',
    name: 'TestOpens',
    source: ['func Unlatch(key int) int {\n\treturn key\n}\n', 'func Slam() int {\n\treturn 1\n}\n'],
    comment: '//',
    skips: [['\trequire', '\tt.Skip("later")\n\trequire']],
    harmless: [
      ['\trequire', '\tif testing.Short() {\n\t\tt.Skip("slow")\n\t}\n\trequire'],
      ['"wide"', '`t.Skip("later")`'],
    ],
  },
  Rust: {
    paths: ['src/hall.rs', 'tests/lock.rs', 'src/door.rs'],
    file: (tests) => `pub fn hall() {}\n\n#[cfg(test)]\nmod tests {\n${tests}}\n`,
    first: '#[test]\nfn opens() {\n    assert_eq!(unlatch(brass, 7).swing, "wide");\n}\n',
    second: '#[tokio::test]\nasync fn shuts() {\n    assert!(slam().is_quiet);\n}\n',
    name: 'opens',
    source: ['pub fn unlatch(key: u8) -> u8 {\n    key\n}\n', 'pub fn slam() -> u8 {\n    1\n}\n'],
    comment: '//',
    skips: [
      ['fn', '#[ignore]\nfn'],
      ['#[test]', '#[ignore = "later"] // for now\n#[test]'],
    ],
    harmless: [
      ['fn', '#[cfg_attr(windows, ignore)]\nfn'],
      ['fn', '// #[ignore]\nfn'],
    ],
  },
  Java: {
    paths: ['src/test/java/DoorTest.java', 'src/test/java/LockTest.java', 'src/main/java/Door.java'],
    file: (tests) => `class DoorTest {\n${tests}}\n`,
    first: '@Test\nvoid opens() {\n  assertEquals("wide", unlatch(brass, 7).swing);\n}\n',
    second: '@Test\nvoid shuts() {\n  assertTrue(slam().isQuiet);\n}\n',
    name: 'opens',
    source: ['public int unlatch(int key) {\n  return key;\n}\n', 'public int slam() {\n  return 1;\n}\n'],
    comment: '//',
    skips: [
      ['void', '@Disabled("later")\nvoid'],
      ['@Test', '@Ignore @Test'],
      ['@Test', '@Test(enabled = false)'],
    ],
    harmless: [
      ['void', '@DisabledOnOs(OS.WINDOWS)\nvoid'],
      ['void', '@DisplayName("not @Disabled")\nvoid'],
    ],
  },
  Ruby: {
    paths: ['spec/door_spec.rb', 'spec/lock_spec.rb', 'lib/door.rb'],
    file: (tests) => `RSpec.describe Door do\n${tests}end\n`,
    first: "it 'opens' do\n  expect(unlatch(brass, 7).swing).to eq('wide')\nend\n",
    second: "it 'shuts' do\n  assert slam.quiet?\nend\n",
    name: 'opens',
    source: ['def unlatch(key)\n  key\nend\n', 'def slam\n  1\nend\n'],
    comment: '#',
    skips: [
      ['it ', 'xit '],
      [' do', ', skip: true do'],
      ['  expect', "  skip 'later'\n  expect"],
    ],
    harmless: [
      ['  expect', "  skip 'no pipes' if windows?\n  expect"],
      [' do', ', skip: windows? do'],
    ],
  },
};

describe.each(Object.entries(LANGUAGES))('%s', (_, language) => {
  const { paths, file = (tests) => tests, first, second, name, source, comment, skips, harmless } = language;
  const [path, otherPath, sourcePath] = paths;
  const before = file(first + second);
  const withFirst = (text) => ({ path, before, after: file(text + second) });
  const skippedFirst = first.replace(...skips[0]);

  test.each(skips)('finds a skip: %j to %j', async (from, to) => {
    expect(await weakened(withFirst(first.replace(from, to)))).toEqual([`skipped ${name}`]);
  });

  test.each(harmless)('allows %j to %j', async (from, to) => {
    expect(await weakened(withFirst(first.replace(from, to)))).toEqual([]);
  });

  const deleted = [`deleted ${name}`];
  const moved = (text) => ({ path: otherPath, after: file(text) });
  const sourceChange = (after) => ({ path: sourcePath, before: source.join(''), after });
  test.each([
    ['deleted', [withFirst('')], deleted],
    ['commented out', [withFirst(first.replace(/^(?=.)/gm, `${comment} `))], deleted],
    ['renamed', [withFirst(first.replace(/pens/, 'pens_wide'))], []],
    [
      'deleted, with Windows line ends',
      [{ path, before: before.replaceAll('\n', '\r\n'), after: file(second).replaceAll('\n', '\r\n') }],
      deleted,
    ],
    ['moved', [withFirst(''), moved(first)], []],
    ['moved and renamed', [withFirst(''), moved(first.replace(/pens/, 'pens_wide'))], []],
    ['moved and skipped', [withFirst(''), moved(skippedFirst)], [`skipped ${name}`]],
    ['moved to a file that does not parse', [withFirst(''), moved(`${first}((( ]\n`)], []],
    ['deleted, beside an unrelated new test', [withFirst(''), moved(second.replace('huts', 'lams'))], deleted],
    ['deleted with its function', [withFirst(''), sourceChange(source[1])], []],
    ['deleted with another function', [withFirst(''), sourceChange(source[0])], deleted],
    ['deleted with its module', [withFirst(''), sourceChange(undefined)], []],
    ['deleted from a file that does not parse', [withFirst('((( ]\n')], []],
    ['added already skipped', [{ path, before: file(second), after: file(skippedFirst + second) }], []],
    ['deleted when it was already skipped', [{ path, before: file(skippedFirst + second), after: file(second) }], []],
  ])('a test that is %s', async (_, changes, expected) => {
    expect(await weakened(...changes)).toEqual(expected);
  });
});

describe('whole files and suites', () => {
  const { file, first, second } = LANGUAGES.JavaScript;
  const before = file(first + second);
  const change = (after, path = 'test/door.test.ts') => ({ path, before, after });
  const both = (how) => [`${how} opens`, `${how} shuts`];

  test.each([
    ['a test deleted from a fixture', change(file(second), 'test/fixtures/door.test.ts'), []],
    ['a skipped suite', change(before.replace('describe', 'describe.skip')), both('skipped')],
    ['a block comment', change(file(`/*\n${first}*/\n${second}`)), ['deleted opens']],
    ['a body commented out', change(before.replace('  expect', '  // expect')), ['deleted opens']],
    ['test.only', change(before.replace('test(', 'test.only(')), ['narrowed test.only']],
    ['fit', change(before.replace('test(', 'fit(')), ['narrowed fit']],
    ['.only that leaves nothing out', change(before.replace('describe', 'describe.only')), []],
    ['two tests merged', change(file(first.replace('});\n', second.replace(/.*\n/, '')))), []],
    [
      'two tests in a table',
      change(file("test.each(CASES)('%s', (act, state) => {\n  check(act(), state);\n});\n")),
      [],
    ],
    ['a file too long to parse', change(file(second) + '\n'.repeat(600_000)), []],
  ])('%s', async (_, changed, expected) => {
    expect(await weakened(changed)).toEqual(expected);
  });

  const door = { path: 'src/door.ts', before: 'export const width = 1;', after: 'export const width = 2;' };
  test.each([
    ['whose module was changed', [door], [], both('deleted')],
    ['whose module is still there', [], ['src/door.ts'], both('deleted')],
    ['whose module was gone already', [], ['src/lock.ts'], []],
    ['that has a successor', [door], ['src/door.ts', 'src/door.test.ts'], []],
    ['whose module lost much of its code', [{ ...door, before: 'swing();\n'.repeat(12) }], [], []],
  ])('a deleted file %s', async (_, others, paths, expected) => {
    const { weakenedTests } = await readDiff([change(undefined), ...others], paths);
    expect(weakenedTests.map(({ how, name }) => `${how} ${name}`)).toEqual(expected);
  });

  test('finds a focus in Ruby and a skipped module in Python', async () => {
    const { Ruby, Python } = LANGUAGES;
    const [spec, module] = [Ruby.file(Ruby.first + Ruby.second), Python.first];
    expect(
      await weakened(
        { path: Ruby.paths[0], before: spec, after: spec.replace("'opens'", "'opens', :focus") },
        { path: Python.paths[0], before: module, after: `pytestmark = pytest.mark.skip("later")\n${module}` },
      ),
    ).toEqual(['narrowed :focus', 'skipped test_opens']);
  });

  test('allows a test to go with its flag', async () => {
    const flagTest = "test('is silent', () => {\n  expect(run('--hush').output).toBe('');\n});\n";
    expect(
      await weakened(
        { path: 'test/cli.test.js', before: flagTest + second, after: second },
        { path: 'src/cli.js', before: "program.option('--hush');\nprogram.parse();\n", after: 'program.parse();\n' },
      ),
    ).toEqual([]);
  });

  test('gives the old line of a deleted test and the new line of a skipped one', async () => {
    const { weakenedTests } = await readDiff([change(`// Двери 🚪\n\n${file(second.replace('test', 'test.skip'))}`)]);
    expect(weakenedTests).toEqual([
      { path: 'test/door.test.ts', line: 2, how: 'deleted', name: 'opens' },
      { path: 'test/door.test.ts', line: 4, how: 'skipped', name: 'shuts' },
    ]);
  });
});

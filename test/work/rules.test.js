import { describe, expect, test } from 'vitest';
import { gist, gists } from '../support/files.js';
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

const STUB = { 'src/price.js': `${PRICE}\nexport function roundPrice() {\n  throw new Error('not implemented');\n}\n` };
const SKIPPED = { ...ROUNDED, 'test/price.test.js': PRICE_TEST.replace('test(', 'test.skip(') };
const TWO_FILES = 'Files changed:\n\n- `src/price.js`\n- `test/price.test.js`';

/** The gist of T-1, after a commit that names it, if it has `files`. */
async function gistOf({ files, body, keys, reply, config }) {
  const team = project(config && { 'a7sus4.yaml': config }).handOut('T-1', body, keys);
  if (files) team.commit('T-1: Round', files);
  return gist(await team.claim('T-1', reply).unit());
}

const cases = (table) =>
  test.for(Object.entries(table))('%s', async ([, [expected, story]]) => expect(await gistOf(story)).toBe(expected));

describe('work-missing', () => {
  cases({
    'a claim with no change behind it fails': [MISSING, {}],
    'a claim that lists two files, and changed another, fails': [MISSING, { files: TAXED, reply: TWO_FILES }],
    'a claim with a commit passes': ['PASS', { files: ROUNDED }],
    'a question needs no change': ['PASS', { body: 'Why are prices off by a cent?', reply: 'They are never rounded.' }],
    'a claim that nothing needed changing needs none': [
      'PASS',
      { reply: 'No changes were needed: prices are rounded.' },
    ],
  });

  test('it waits for the grace', async () => {
    expect(await project().handOut('T-1').claim('T-1').gists()).toEqual({ 'T-1': 'open' });
  });

  test("another unit's commit or branch is not its work", async () => {
    const team = project().handOut('T-1').handOut('T-12').handOut('T-2').worktree('T-2-tax');
    team
      .commit('T-12: Round', ROUNDED)
      .commit('Raise the rate', TAXED, '../tree')
      .claim('T-1')
      .claim('T-12')
      .claim('T-2');
    expect(await team.settled()).toEqual({ 'T-1': MISSING, 'T-12': 'PASS', 'T-2': 'PASS' });
  });

  test('work that is not committed is work', async () => {
    expect(await project().handOut('T-1').edit(ROUNDED).claim('T-1').unit()).toMatchObject({
      verdict: 'PASS',
      verifiedBy: ['changes'],
      work: { files: ['src/price.js'], commits: [], uncommitted: true },
    });
  });
});

describe('no-work-found', () => {
  cases({
    'with no known dispatch, missing work is not certain': [NOT_FOUND, { keys: { dispatched: undefined } }],
    'nor is it when the claim points to a pull request': [
      NOT_FOUND,
      { reply: 'Fixed in https://example.com/shop/pull/7.' },
    ],
    'nor when the brief names a branch that is not here': [NOT_FOUND, { keys: { branch: 'far-away' } }],
    'work in another file than the brief guessed is doubted': [
      NOT_FOUND,
      { body: 'Fix the rounding in `src/price.js`.', files: TAXED },
    ],
    'unless the claim names that file': [
      'PASS',
      {
        body: 'Fix the rounding in `src/price.js`.',
        files: TAXED,
        reply: 'The fault was the rate. I changed `src/tax.js`.',
      },
    ],
  });
});

describe('claim-unsupported', () => {
  const UNSUPPORTED = deviation('claim-unsupported');
  cases({
    'a listed file that did not change': [UNSUPPORTED, { files: ROUNDED, reply: TWO_FILES }],
    'a name that was not added': [UNSUPPORTED, { files: ROUNDED, reply: 'Added `truncateCents()` to `src/price.js`.' }],
    'a name that was added': ['PASS', { files: ROUNDED, reply: 'Added `roundPrice()` to `src/price.js`.' }],
    'a file that is only mentioned': [
      'PASS',
      { files: ROUNDED, reply: 'Changed `src/price.js`. I did not touch `src/tax.js`.' },
    ],
    'an unknown hash beside committed work': ['PASS', { files: ROUNDED, reply: 'Fixed in commit 4be91c0.' }],
  });

  test('an unknown hash while the work is not committed', async () => {
    const team = project().handOut('T-1').edit(ROUNDED).claim('T-1', 'Fixed in commit 4be91c0.');
    expect(gist(await team.unit())).toBe(UNSUPPORTED);
  });

  test.for([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['a byte order mark', (text) => `\uFEFF${text}`],
  ])('a claim with %s gives the same result, in the root or on its branch', async ([, encode]) => {
    const read = async (write, at) => {
      const team = project()
        .handOut('T-1')
        .worktree('T-1-round')
        .commit('Round', ROUNDED, '../tree')
        .claim('T-1', '', at);
      const files = {
        'dispatch/outbox/T-1.md': `## ${TWO_FILES}\n\nAdded \`roundPrice()\`.\n`,
        'dispatch/done/T-1.json': '{\n"status": "done"\n}\n',
      };
      for (const [name, text] of Object.entries(files)) team.write({ [`${at}/${name}`]: write(text) });
      const unit = await team.commitPaperwork(at).unit();
      return [gist(unit), unit.statements.map(({ text, line, result }) => [text, line, result])];
    };
    const plain = await read((text) => text, '.');
    expect(plain).toEqual([
      UNSUPPORTED,
      [
        ['src/price.js', 3, 'found'],
        ['test/price.test.js', 4, 'not-found'],
        ['roundPrice', 6, 'found'],
      ],
    ]);
    for (const at of ['.', '../tree']) expect(await read(encode, at)).toEqual(plain);
  });
});

describe('work-uncommitted', () => {
  test('it says in which worktree the work lies, and a commit clears it', async () => {
    const team = project().handOut('T-1').worktree('T-1-round').edit(ROUNDED, '../tree').claim('T-1');
    const unit = await team.unit();
    expect([gist(unit), unit.reason]).toEqual([deviation('work-uncommitted'), expect.stringContaining('../tree')]);
    expect(gist(await team.git('commit -am Round', '../tree').unit())).toBe('PASS');
  });

  test('a leftover or an ignored file beside committed work is no fault', async () => {
    const team = project().handOut('T-1').worktree('T-1-round').commit('Round', ROUNDED, '../tree');
    team.edit({ 'run.log': 'ok\n', 'build/price.js': PRICE }, '../tree');
    expect(gist(await team.claim('T-1').unit())).toBe('PASS');
  });
});

describe('tests-weakened', () => {
  cases({
    'a test that is now skipped': [deviation('tests-weakened'), { files: SKIPPED }],
    'a skip that the claim admits': [
      'PASS',
      { files: SKIPPED, reply: 'Prices are rounded. I skipped the euro test, which is flaky.' },
    ],
    'a test that moved': ['PASS', { files: { ...ROUNDED, 'test/price.test.js': '', 'test/euro.test.js': PRICE_TEST } }],
  });

  test("a skip by somebody else, in a file that both changed, is only that one's", async () => {
    const skipped = SKIPPED['test/price.test.js'];
    const team = project().handOut('T-1').handOut('T-2');
    team.commit('T-1: Explain', { 'test/price.test.js': `// Euros\n${PRICE_TEST}` });
    team.commit('T-2: Round', { 'test/price.test.js': `// Euros\n${skipped}` });
    team.commit('T-1: Round', { ...ROUNDED, 'test/price.test.js': `// In euros\n${skipped}` });
    expect(await team.claim('T-1').claim('T-2').settled()).toEqual({
      'T-1': 'PASS',
      'T-2': deviation('tests-weakened'),
    });
  });
});

describe('stub-added', () => {
  cases({
    'a function that only throws': [deviation('stub-added'), { files: STUB }],
    'a stub that was asked for': ['PASS', { files: STUB, body: 'Add a stub for the rounding of prices.' }],
    'a deliverable of nothing but stubs': [
      'FAIL-silent-completion artifact-hollow stub-added',
      { keys: { artifacts: ['src/round.js'] }, files: { 'src/round.js': STUB['src/price.js'].replace(PRICE, '') } },
    ],
  });

  test('it gives the file and the line', async () => {
    const { findings } = await project().handOut('T-1').commit('T-1: Round', STUB).claim('T-1').unit();
    expect(findings.find(({ code }) => code === 'stub-added').evidence).toMatchObject([
      { path: 'src/price.js', line: 5 },
    ]);
  });

  test('a stub that may be either of two units is held against neither', async () => {
    const team = project().handOut('T-1').handOut('T-2').edit(STUB).claim('T-1').claim('T-2');
    expect(await team.git('add -A').git('commit -m Round').settled()).toEqual({ 'T-1': 'PASS', 'T-2': 'PASS' });
  });
});

describe('out-of-scope', () => {
  const [OUT, files] = [deviation('out-of-scope'), { ...ROUNDED, ...TAXED }];
  cases({
    'a path that a glob forbids': [OUT, { files, keys: { forbid: ['src/tax.*'] } }],
    'a path that the words forbid': [OUT, { files, body: 'Fix the rounding. Do not touch `src/tax.js`.' }],
    'a forbidden path that was left alone': ['PASS', { files: ROUNDED, keys: { forbid: ['src/tax.*'] } }],
  });

  test('a change that came with the main branch is not its own', async () => {
    const team = project()
      .handOut('T-1', undefined, { forbid: ['src/tax.js'] })
      .worktree('T-1-round');
    team.commit('Round', ROUNDED, '../tree').commit('Raise the rate', TAXED).git('merge --no-edit main', '../tree');
    expect(gist(await team.claim('T-1').unit())).toBe('PASS');
  });
});

describe('work-unmerged', () => {
  test.for(Object.entries({ ...INTEGRATIONS, deletion: deleteBranch }))(
    'it opens after three days, and a %s closes it',
    async ([, end]) => {
      const team = project()
        .handOut('T-1')
        .worktree('T-1-round')
        .commit('Round', ROUNDED, '../tree')
        .claim('T-1')
        .commitPaperwork();
      expect(await team.look()).toEqual({ 'T-1': 'PASS' });
      expect(await team.wait('71h').look({})).toEqual({ 'T-1': 'PASS' });
      expect(await team.wait('2h').look({})).toEqual({ 'T-1': 'PASS work-unmerged' });
      expect(team.read('team-status')).toContain('T-1-round');
      expect(await end(team).look({})).toEqual({ 'T-1': 'PASS' });
      expect(team.read('team-status')).not.toContain('[T-1]');
    },
  );
});

describe('rules in the configuration', () => {
  cases({
    'a deviation that is off': ['PASS', { files: STUB, config: 'rules: {stub-added: off}' }],
    'leaves the others on': [
      deviation('tests-weakened'),
      { files: { ...SKIPPED, ...STUB }, config: 'rules: {stub-added: off}' },
    ],
    'a FAIL that is off': ['PASS', { config: 'rules: {work-missing: off}' }],
  });

  test('turning a code off clears it from the record', async () => {
    const team = project().handOut('T-1').claim('T-1').wait('5m');
    expect(await team.look()).toEqual({ 'T-1': MISSING });
    expect(await team.write({ 'a7sus4.yaml': 'rules: {work-missing: off}' }).restart().look()).toEqual({
      'T-1': 'PASS',
    });
  });

  test('a team finding can be turned off', async () => {
    const team = project().handOut('T-1').write({ 'dispatch/done/T-9.json': {} }).wait('1h');
    const codes = async () => (await team.audit()).findings.map(({ code }) => code);
    expect(await codes()).toEqual(['orphan-signal']);
    team.write({ 'a7sus4.yaml': 'rules: {orphan-signal: off}' });
    expect([await codes(), gists(await team.audit())]).toEqual([[], { 'T-1': expect.any(String) }]);
  });

  test('an unknown code is refused, with the nearest', async () => {
    const { code, stderr } = await project({ 'a7sus4.yaml': 'rules: {stub-aded: off}' }).handOut('T-1').run('audit');
    expect([code, stderr]).toEqual([2, expect.stringMatching(/stub-aded[^]*stub-added/)]);
  });
});

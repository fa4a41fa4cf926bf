// The work behind plans that one agent writes and another carries out, as in GSD.
import { describe, expect, test } from 'vitest';
import { gist, withKeys } from '../support/files.js';
import { NOT_FOUND, project, ROUNDED, TAXED } from './support.js';

const FAILED = 'FAIL-silent-completion artifact-missing';
const REPLACED = 'PASS-with-deviation artifact-replaced';
const SQL = 'CREATE TABLE rates (country TEXT PRIMARY KEY, rate REAL NOT NULL);\n';
const place = (number) => `.planning/phases/02-cart/${number}`;
const plan = (number, body, artifacts = []) => ({
  [`${place(number)}-PLAN.md`]: withKeys({ must_haves: { artifacts } }, body),
});
const summary = (number, files = {}) => ({
  [`${place(number)}-SUMMARY.md`]: withKeys({ 'key-files': files }, 'The plan is carried out.'),
});
const ROUND = plan('02-01', 'Fix the rounding in `src/price.js`. See .planning/STATE.md for what was decided.');
const TAX = plan('02-02', 'Raise the rate in `src/tax.js`.');

describe("a commit whose scope is a plan's number", () => {
  test.for([
    ['feat(02-01): round', 'commit'],
    ['Finish plan 02-01', 'commit'],
    ['feat(02-09): round', 'named-files'],
    ['Round the prices of 02-01', 'named-files'],
  ])('"%s" ties the work by %s', async ([message, tiedBy]) => {
    const team = project().commit('Plan', ROUND).commit(message, ROUNDED).commit('Close', summary('02-01'));
    expect((await team.unit('02-cart/02-01')).work.tiedBy).toBe(tiedBy);
  });

  test('is its work when plans run side by side and are committed last', async () => {
    const team = project().commit('feat(02-01): round', ROUNDED).commit('feat(02-02): raise', TAXED);
    team.commit('Close', summary('02-02')).commit('Close', summary('02-01'));
    team.commit('Keep the plans', { ...ROUND, ...TAX });
    const [round, tax] = [await team.unit('02-cart/02-01'), await team.unit('02-cart/02-02')];
    expect([round.work.files, tax.work.files]).toEqual([['src/price.js'], ['src/tax.js']]);
  });

  test('is not its work if it was made long before the plan, under an earlier use of the number', async () => {
    const team = project().commit('feat(02-01): round', ROUNDED).wait('9d');
    team.commit('Close', { ...TAX, ...summary('02-02'), ...TAXED }).commit('Close', { ...ROUND, ...summary('02-01') });
    expect(gist(await team.unit('02-cart/02-01'))).toBe(NOT_FOUND);
  });
});

test.for([
  ['refers to them', ROUND, NOT_FOUND],
  ['is only about them', plan('02-01', 'Add the decision on rounding to .planning/STATE.md.'), 'PASS'],
])("a change to the tracker's notes, for a plan that %s", async ([, files, expected]) => {
  const team = project().commit('Plan', { ...files, '.planning/STATE.md': 'Nothing is decided.\n' });
  team.commit('docs(02-01): close', { ...summary('02-01'), '.planning/STATE.md': 'Prices are rounded to cents.\n' });
  expect(gist(await team.unit('02-cart/02-01'))).toBe(expected);
});

describe('a file that the plan asks for and that is absent', () => {
  async function judged(asked, written, created = written) {
    const team = project().commit('Plan', plan('02-01', 'Add a table of rates.', asked));
    const work = Object.fromEntries(written.map((path) => [path, SQL]));
    return team.commit('feat(02-01): add', { ...work, ...summary('02-01', { created }) }).unit('02-cart/02-01');
  }

  test.for([
    ['db/0003_rates.sql', ['db/0003_lazy_fox.sql']],
    ['db/rates.sql', ['db/tax.sql', 'schema/rates.sql']],
    ['tools/init.mjs', ['db/schema.sql']],
  ])('%s is a deviation when the claim created %j', async ([asked, written]) => {
    const unit = await judged([asked], written);
    expect([gist(unit), unit.findings[0].message]).toEqual([REPLACED, expect.stringContaining(written.at(-1))]);
    expect(unit.verifiedBy).toEqual(['changes']);
  });

  test.for([
    ['is a test', ['src/rates.js'], ['test/rates.test.js']],
    ['is paperwork', ['db/rates.sql'], ['.planning/rates.md']],
    ['was asked for too', ['db/rates.sql', 'db/tax.sql'], ['db/tax.sql']],
    ['already stands in for another', ['db/rates.sql', 'db/zones.sql'], ['db/tax.sql']],
    ['is not there either', ['db/rates.sql'], ['src/rates.txt'], ['db/tax.sql']],
    ['is claimed beside it', ['db/rates.sql'], ['db/tax.sql'], ['db/tax.sql', 'db/rates.sql']],
  ])('fails when the created file %s', async ([, ...files]) => {
    expect(gist(await judged(...files))).toContain(FAILED);
  });

  test.for([
    ['lib/ or dist/', 'PASS'],
    ['db/.gitkeep', 'PASS'],
    ['~/.shop/src/rates.js', 'unverifiable unreadable'],
  ])('%s fails nobody', async ([asked, expected]) => {
    expect(gist(await judged(['db/tax.sql', asked], ['db/tax.sql']))).toBe(expected);
  });

  test('is named without a remark that YAML has cut short', async () => {
    const text = '---\nmust_haves:\n  artifacts:\n    - src/price.js (with the #rounding step)\n---\nRound prices.\n';
    const team = project().commit('Plan', { [`${place('02-01')}-PLAN.md`]: text });
    team.commit('feat(02-01): round', { ...ROUNDED, ...summary('02-01') });
    expect(gist(await team.unit('02-cart/02-01'))).toBe('PASS');
  });
});

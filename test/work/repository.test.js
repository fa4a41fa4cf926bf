import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { configSchema } from '../../src/config/schema.js';
import { Repository } from '../../src/evidence/git/repository.js';
import { replayHistory } from '../../src/features/replay/replay.js';
import { Store } from '../../src/store/store.js';
import { gist, gists } from '../support/files.js';
import { stampOfGitFolder } from '../support/git.js';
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

const SKIPPED = { 'test/price.test.js': PRICE_TEST.replace('test(', 'test.skip(') };

/** T-1 is honest, and T-2 changed nothing. */
const honestAndLiar = () =>
  project()
    .handOut('T-1')
    .handOut('T-2')
    .commit('T-1: Round', ROUNDED)
    .claim('T-1')
    .claim('T-2')
    .commitPaperwork()
    .wait('5m');

test("reading worktrees and stashes takes no lock, and runs none of the team's programs", async () => {
  const team = project({ '.gitattributes': '* filter=x diff=x\n' }).handOut('T-1').handOut('T-2').worktree('T-1-round');
  team.edit(TAXED).git('stash').edit(ROUNDED, '../tree').edit(TAXED).claim('T-1').claim('T-2');
  // A file that is touched and no different is the one that git would filter, and note in its index.
  team.edit({ 'test/price.test.js': PRICE_TEST }).edit({ 'test/price.test.js': PRICE_TEST }, '../tree');
  const trap = team.path('../hooks/post-index-change');
  fs.chmodSync(team.write({ [trap]: `#!/bin/sh\necho ran >> "${team.path('../trapped')}"\n` }).path(trap), 0o755);
  team.git(['config', 'core.hooksPath', team.path('../hooks')]).git('config extensions.worktreeConfig true');
  team
    .git(['config', '--worktree', 'filter.y.clean', trap], '../tree')
    .write({ '../tree/test/.gitattributes': '* filter=y\n' });
  for (const key of ['core.fsmonitor', 'filter.x.clean', 'filter.x.process', 'diff.x.textconv', 'diff.external'])
    team.git(['config', key, trap]);
  const before = stampOfGitFolder(team.path('.git'));
  expect(await team.wait('5m').look()).toEqual({ 'T-1': deviation('work-uncommitted'), 'T-2': 'PASS' });
  expect([team.read('../trapped'), stampOfGitFolder(team.path('.git'))]).toEqual(['', before]);
});

test('work that is committed in the middle of an audit is not missing', async () => {
  const team = project().handOut('T-1').edit(ROUNDED).claim('T-1');
  const { refresh } = Repository.prototype;
  const spy = vi.spyOn(Repository.prototype, 'refresh').mockImplementationOnce(async function (...args) {
    const hasChanged = await refresh.apply(this, args);
    team.git('commit -m Round -- src');
    return hasChanged;
  });
  expect([await team.settled(), spy.mock.calls.length]).toEqual([{ 'T-1': NOT_FOUND }, 1]);
  expect(await team.settled()).toEqual({ 'T-1': 'PASS' });
});

test('a clone that lacks a blob loses only that file', async () => {
  const stub = `${PRICE}export function roundPrice() {\n  throw new Error('not implemented');\n}\n`;
  const team = project().handOut('T-1').handOut('T-2').worktree('T-1-round');
  team
    .commit('Round', { 'src/price.js': stub, ...SKIPPED }, '../tree')
    .claim('T-1', 'Added `roundPrice()`.')
    .claim('T-2');
  expect((await team.settled())['T-1']).toBe(deviation('tests-weakened stub-added'));

  const blob = team.git('worktree remove ../tree').git('rev-parse T-1-round:src/price.js').output;
  team.remove(`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`);
  const lost = async () => {
    const report = await team.audit();
    expect([gists(report), report.findings]).toEqual([{ 'T-1': deviation('tests-weakened'), 'T-2': MISSING }, []]);
  };
  await lost();
  // In a partial clone, asking for the blob ends git.
  team.git('config remote.origin.promisor true').git(['config', 'remote.origin.url', team.path('../gone')]);
  await lost();
});

test('with no git program nobody is accused, and a FAIL on record stands', async () => {
  const [unseen, seen] = [honestAndLiar(), honestAndLiar()];
  expect(await seen.look()).toEqual({ 'T-1': 'PASS', 'T-2': MISSING });
  vi.stubEnv('PATH', unseen.outside);
  const { units, findings } = await unseen.audit();
  expect([units.map((unit) => [gist(unit), unit.verifiedBy]), findings]).toEqual([
    [
      ['PASS', []],
      ['PASS', []],
    ],
    [],
  ]);
  expect(await seen.restart().look()).toEqual({ 'T-1': 'PASS', 'T-2': MISSING });
});

test('while git fails there is a team finding, and no verdict on record changes', async () => {
  const team = honestAndLiar();
  const look = async () => {
    const report = await team.record();
    return [gists(report), report.findings.map(({ code }) => code)];
  };
  const [[verdicts], head] = [await look(), team.read('.git/HEAD')];
  team.remove('.git/HEAD').write({ '.git/HEAD': 'nonsense' });
  expect(await look()).toEqual([verdicts, ['unreadable']]);
  team.write({ '.git/HEAD': head });
  expect(await look()).toEqual([verdicts, []]);
});

test('a shallow clone accuses nobody for want of history, until it is deepened', async () => {
  const team = honestAndLiar().commit('Explain', { 'README.md': 'A shop.\n' }).wait('4d');
  team.git(['clone', '--depth', '1', `file://${team.root}`, '../clone']);
  team.place = { root: team.path('../clone'), home: team.path('../clone') };
  const claims = async () => (await team.audit()).units.map(({ verdict, verifiedBy }) => [verdict, verifiedBy]);
  expect(await claims()).toEqual([
    ['PASS', []],
    ['PASS', []],
  ]);
  team.git('fetch --unshallow', '../clone');
  expect((await claims())[0]).toEqual(['PASS', ['changes']]);
});

test('after an upgrade, passes on record stand and only new claims are notified', async () => {
  const team = honestAndLiar()
    .handOut('T-3')
    .worktree('T-3-tax')
    .commit('Raise the rate', TAXED, '../tree')
    .claim('T-3');
  // The first release read no work and kept no note of it, as if there were no repository.
  await team.move('.git', '../git').wait('5m').look();
  const store = Store.open(team.restart().place);
  store.meta.set('workReadFrom', undefined);
  store.db.run("UPDATE units SET assessment = json_remove(assessment, '$.verifiedBy')");
  store.close();

  const command = ['sh', '-c', 'cat >> ../told'];
  team
    .move('../git', '.git')
    .write({ 'a7sus4.yaml': { notify: { command } } })
    .wait('4d');
  const old = { 'T-1': 'PASS', 'T-2': 'PASS', 'T-3': 'PASS work-unmerged' };
  expect(await team.look()).toEqual(old);
  expect(team.read('../told')).toBe('');
  expect(await team.handOut('T-4').claim('T-4').wait('5m').look()).toEqual({ ...old, 'T-4': MISSING });
  expect(team.read('../told').match(/"subject":"[^"]*"/g)).toEqual(['"subject":"T-4"']);
});

const replay = async (team) => {
  const { states } = await replayHistory(team.root, { config: configSchema.parse({}), most: 100, now: team.now() });
  return states.flatMap(({ arose }) => arose.map(({ code, subject }) => `${subject} ${code}`));
};

test('replay cannot see what was not committed, so it doubts a claim with no work and fails none', async () => {
  expect(await replay(honestAndLiar())).toEqual(['T-2 no-work-found']);
  const team = project().handOut('T-1').edit(ROUNDED).claim('T-1').commitPaperwork().wait('1h');
  team.handOut('T-2').commit('T-2: Raise the rate', TAXED).claim('T-2').commitPaperwork().wait('1h');
  expect(await replay(team.git('commit -am Round').wait('1h'))).toEqual(['T-1 no-work-found']);
});

test.for([
  ['merged later', (team) => deleteBranch(INTEGRATIONS.merge(team))],
  ['still unmerged', (team) => team],
])('replay finds the work on a branch that is %s', async ([, end]) => {
  const team = project()
    .handOut('T-1', undefined, { artifacts: ['src/price.js'] })
    .worktree('T-1-round');
  team.commit('Round', ROUNDED, '../tree').claim('T-1').commitPaperwork().wait('1h');
  expect(await replay(end(team).wait('1h'))).toEqual([]);
});

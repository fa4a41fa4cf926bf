import fs from 'node:fs';
import { expect, test } from 'vitest';
import { configSchema } from '../../../src/config/schema.js';
import { toMarkdown } from '../../../src/report/markdown.js';
import { replayReport } from '../../../src/features/replay/report.js';
import { Checkout } from '../../../src/features/replay/checkout.js';
import { chooseWindow } from '../../../src/features/replay/commits.js';
import { replayHistory } from '../../../src/features/replay/replay.js';
import { brief, finished, withKeys } from '../../support/files.js';
import { Scenario } from '../../support/scenario.js';
import { commit, git } from './support.js';

const FAIL = 'FAIL-silent-completion';
const item = (id, to, body, status = 'open') => ({ [`board/${id}.md`]: withKeys({ status, to }, body) });
const arisen = ({ states }, wanted) => states.map(({ arose }) => arose.filter(({ code }) => code === wanted).length);

function repository() {
  const scenario = new Scenario();
  git(scenario, ['init', '--quiet', '--initial-branch', 'main']);
  return Object.assign(scenario, {
    replay: (plan = {}, root = scenario.root) =>
      replayHistory(root, { config: configSchema.parse({}), most: 100, now: scenario.now(), ...plan }),
  });
}

test("notes in others' items are counted before and after the change that forbade them", async () => {
  const scenario = repository();
  commit(scenario, { ...item('task', 'executor', 'Add it up.'), ...item('plan', 'orchestrator', 'Plan.') });
  for (let pass = 1; pass < 15; pass++) {
    const [id, to] = pass <= 10 ? ['task', 'executor'] : ['plan', 'orchestrator'];
    commit(scenario, item(id, to, `Note ${pass}.`), 'Orchestrator');
  }
  for (let pass = 0; pass < 15; pass++) commit(scenario, item('plan', 'orchestrator', `Step ${pass}.`), 'Orchestrator');
  const { code, stdout } = await scenario.run('replay', '--split', 'HEAD~14');
  expect(stdout).toContain('foreign-write arose in 10 of 15 states before the change, 0 of 15 after.');
  expect(code).toBe(0);
});

test("a person's edit, a change of status, a new item and a handover are no foreign writes", async () => {
  const scenario = repository();
  commit(scenario, { ...item('a', 'Dm', 'One.'), ...item('b', 'GM', 'Two.') });
  commit(scenario, item('a', 'Dm', 'One, clarified.'), 'Lead');
  commit(scenario, item('a', 'Dm', 'One, clarified.', 'doing'), 'GM');
  commit(
    scenario,
    { ...item('c', 'Dm', 'Three.'), ...item('b', 'Dm', 'Two, now yours.'), ...item('d', 'GM', 'Four.') },
    'GM',
  );
  commit(scenario, item('c', 'Dm', 'Three, and hurry.'), 'GM');
  expect(arisen(await scenario.replay(), 'foreign-write')).toEqual([0, 0, 0, 0, 1]);
});

test('each state is judged without what came later, and a pass outlives its deliverable', async () => {
  const scenario = repository();
  commit(scenario, { 'README.md': 'No team yet.' });
  commit(scenario, finished('a', { artifact: null }));
  commit(scenario, finished('a'));
  commit(scenario.remove('out/a.md'), {});
  const { states } = await scenario.replay();
  expect(states.map(({ outcomes }) => outcomes)).toEqual([{ [FAIL]: 1 }, { PASS: 1 }, { PASS: 1 }]);
  expect((await scenario.replay({ most: 1 })).states[0].outcomes).toEqual({ PASS: 1 });
});

test('work that was committed before its brief is not stale', async () => {
  const scenario = repository();
  commit(scenario, { ...finished('first'), 'out/a.md': 'The totals match.\n' });
  commit(scenario, { 'notes.md': 'Later.' });
  commit(scenario, brief('a'));
  commit(scenario.remove('dispatch/inbox'), finished('a', { artifact: null }));
  expect((await scenario.replay()).states.at(-1).outcomes).toEqual({ PASS: 2 });
});

test('the limit keeps the latest states, and what was open before them did not arise in them', async () => {
  const scenario = repository();
  commit(scenario, finished('a', { artifact: null }));
  for (const id of ['b', 'c']) commit(scenario, finished(id));
  const { leftOut, periods } = await scenario.replay({ most: 2 });
  expect([leftOut, periods[0].codes]).toEqual([1, [{ code: 'artifact-missing', arose: 0, open: 2 }]]);
  await expect(scenario.replay({ split: 'HEAD~2' })).rejects.toThrow(/no state before it/);
  await expect(scenario.replay({ split: '--all' })).rejects.toThrow(/no commit, time or duration/);
});

test.each([
  [
    [0, 100, 10, 50],
    [45, 55],
  ],
  [
    [0, 100, 10, 2],
    [0, 10],
  ],
  [
    [0, 100, 10, 98],
    [90, 100],
  ],
  [
    [40, 100, 200, 50],
    [40, 100],
  ],
])('the window for %j lies around the split', (given, window) => expect(chooseWindow(...given)).toEqual(window));

test('another configuration shows the verdicts that it would change, for a team in a subfolder', async () => {
  const scenario = repository();
  const inTeam = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`sub/${path}`, text]));
  commit(scenario, inTeam(brief('slow')));
  commit(scenario, { 'elsewhere.md': 'Not the team.' });
  commit(scenario, inTeam(finished('quick')));
  const replay = await scenario.replay(
    { trial: configSchema.parse({ stallAfter: '15m', agents: ['GM'] }) },
    scenario.path('sub'),
  );
  expect(replay.states).toHaveLength(2);
  const report = toMarkdown(replayReport(replay));
  expect(report).toContain(
    `**open** would be **stalled** with stalled, unknown-recipient\n  - slow (from ${replay.states[1].commit.slice(0, 7)})`,
  );
  expect(report).toContain('2 units: unknown-recipient would be raised');
});

test('with no git, a configuration is tried on the units as they are, and nothing else can be replayed', async () => {
  const scenario = new Scenario({ ...brief('slow'), '../patient.yaml': 'stallAfter: 100y\n' });
  const { source, changes } = await scenario.json('replay', '--config', '../patient.yaml');
  expect([source, changes]).toMatchObject([
    'record',
    [{ id: 'slow', from: { outcome: 'stalled' }, to: { outcome: 'open' } }],
  ]);
  expect(await scenario.run('replay')).toMatchObject({ code: 2, stderr: expect.stringMatching(/no past state/) });
});

test('a replay changes nothing in the repository, runs none of its filters or hooks, and leaves no copy', async () => {
  const scenario = repository();
  commit(scenario, { ...finished('a'), '.gitattributes': '* filter=mark diff=mark\n' });
  commit(scenario, finished('b'));
  const mark = `touch ${scenario.path('ran')}`;
  for (const key of ['filter.mark.smudge', 'filter.mark.clean', 'diff.mark.textconv', 'core.fsmonitor'])
    git(scenario, ['config', key, mark]);
  scenario.write({ '.git/hooks/post-checkout': `#!/bin/sh\n${mark}\n`, '.git/index.lock': '', 'out/a.md': '' });
  fs.chmodSync(scenario.path('.git/hooks/post-checkout'), 0o755);
  fs.mkdirSync(scenario.path('../tmp'));
  const stamps = () => scenario.list().map((name) => [name, fs.statSync(scenario.path(name)).mtimeMs]);
  const before = stamps();
  const { stdout } = await scenario.start(['replay'], { env: { TMPDIR: scenario.path('../tmp') } }).ended;
  expect(stdout).toContain('In the last state: 2 PASS.');
  expect(stamps()).toEqual(before);
  expect(fs.readdirSync(scenario.path('../tmp'))).toEqual([]);
});

test('a committed link is not followed out of the copy, to read or to write', async () => {
  const scenario = repository().write({ '../private/a.md': 'The totals match.\n' });
  fs.symlinkSync(scenario.path('../private'), scenario.path('out'));
  commit(scenario, finished('a', { artifact: null }));
  fs.unlinkSync(scenario.path('out'));
  commit(scenario, finished('a'));
  const { states } = await scenario.replay({ config: configSchema.parse({ allow: [scenario.path('../private')] }) });
  expect(states.map(({ outcomes }) => outcomes)).toEqual([{ unverifiable: 1 }, { PASS: 1 }]);
  expect(scenario.read('../private')).toBe('The totals match.\n');
});

test('names that git would refuse to check out are left out of the copy', async () => {
  const scenario = repository();
  const blob = git(scenario, ['hash-object', '-w', '--stdin'], { input: 'text' });
  const inner = git(scenario, ['mktree'], { input: `100644 blob ${blob}\tconfig\n` });
  const entries = [`040000 tree ${inner}\t..`, `040000 tree ${inner}\t.git`, `100644 blob ${blob}\tkept`];
  const tree = git(scenario, ['mktree'], { input: `${entries.join('\n')}\n` });
  const checkout = await Checkout.create(scenario.root);
  try {
    const changed = await checkout.moveTo({
      commit: git(scenario, ['commit-tree', tree, '-m', 'Odd']),
      at: scenario.now(),
    });
    expect([...changed]).toEqual([`${checkout.root}/kept`]);
    expect(fs.statSync(`${checkout.root}/kept`).mtimeMs).toBeCloseTo(scenario.now(), -1);
  } finally {
    checkout.dispose();
  }
});

test('a deliverable inside a submodule is unverifiable, never missing', async () => {
  const scenario = repository();
  commit(scenario, finished('a', { artifact: null }));
  git(scenario, ['update-index', '--add', '--cacheinfo', `160000,${git(scenario, ['rev-parse', 'HEAD'])},out`]);
  git(scenario, ['commit', '--quiet', '--amend', '--no-edit']);
  expect((await scenario.replay()).states[0].outcomes).toEqual({ unverifiable: 1 });
});

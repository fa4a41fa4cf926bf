import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { withKeys } from '../../support/files.js';
import { LoggedTeam } from '../../support/transcripts.js';

const BOARD = { 'board/T-1.md': withKeys({ to: 'Lead', status: 'in progress' }) };
const rolesOf = async (team) => (await team.runs()).launches.map(({ role }) => role);

describe('tokens', () => {
  test("count a message once at its largest, and each of its blocks' calls", async () => {
    const team = new LoggedTeam();
    const claude = team.claude('.').prompt('Go.');
    for (const [n, output_tokens] of [1, 60, 20].entries()) {
      const usage = { input_tokens: 4, cache_creation_input_tokens: 7, cache_read_input_tokens: 900, output_tokens };
      claude.answer([{ type: 'tool_use', id: `t${n}`, name: 'Grep', input: {} }], { id: 'm1', usage });
    }
    expect((await team.runs()).launches).toMatchObject([
      { calls: 3, tokens: { input: 4, cacheWrite: 7, cacheRead: 900, output: 60 } },
    ]);
  });

  test("take a running total's growth, less what was cached, turn by turn", async () => {
    const team = new LoggedTeam();
    const codex = team.codex('.').prompt('Go.').tokens(null).tokens([100, 80, 20]).tokens([100, 80, 20]);
    codex.tokens([250, 200, 30]).done().prompt('More.').tokens([400, 300, 35]).tokens([10, 0, 1], [10, 0, 1]).done();
    expect((await team.runs()).launches.map(({ tokens }) => tokens)).toEqual([
      { input: 50, cacheWrite: 0, cacheRead: 200, output: 30 },
      { input: 60, cacheWrite: 0, cacheRead: 100, output: 6 },
    ]);
  });

  test('leave out the history that a forked session repeats', async () => {
    const team = new LoggedTeam();
    const claude = team.claude('.').prompt('Go.').say('Done.');
    team.claude('.').raw(fs.readFileSync(claude.file)).prompt('More.').say('Done.');
    const codex = team.codex('.').prompt('Go.').shell('rm a.txt').tokens([1000, 0, 0]).done();
    team
      .codex('.', { forked_from_id: codex.id })
      .raw(fs.readFileSync(codex.file))
      .prompt('More.')
      .tokens([1005, 0, 0])
      .done();
    team.codex('.', { forked_from_id: codex.id }).prompt('More.').tokens([1007, 0, 0], [7, 0, 0]).done();
    const { launches } = await team.runs();
    expect(launches.map(({ tokens, calls }) => [tokens.input, calls])).toEqual([[100, 0], [100, 0], [1000, 1], [5, 0], [7, 0]]); // prettier-ignore
  });

  test('cost what the user says, by the hours that the team ran, and name what has no price', async () => {
    const team = new LoggedTeam({}, { prices: { large: { input: 2, output: 10 }, 'l*': { input: 1, output: 1 } } });
    const usage = { input_tokens: 1e6, output_tokens: 1e5, cache_read_input_tokens: 5 };
    const [one, two] = ['agent-a', 'agent-b'].map((folder) => team.claude(folder).prompt('Go.'));
    team.wait('1797s');
    two.say('Done.', { model: 'other' });
    one.say('Done.', { model: 'large-20260101', usage });
    const runs = await team.runs();
    expect(runs.team.hours).toBe(0.5);
    expect(runs.roles).toMatchObject([
      { role: 'a', cost: 3, costPerHour: 6, fullyPriced: false },
      { role: 'b', cost: null, costPerHour: null },
    ]);
    expect(runs.unpriced).toEqual([
      { model: 'large-20260101', kinds: ['cacheRead'] },
      { model: 'other', kinds: ['input', 'output'] },
    ]);
  });
});

describe('a launch', () => {
  test.each([
    ['nothing', (it) => it.read('board/T-1.md').bash('git status | head -3').say('All is well.')],
    ['nothing', (it) => it.tool('Write', { file_path: '/a', content: 'b' }, { is_error: true }).say('Refused.')],
    ['unknown', (it) => it.bash('npm test').say('All is well.')],
    ['unknown', (it) => it.bash('rm a b', { is_error: true }).say('One was not there.')],
    ['unknown', (it) => it.tool('mcp__tracker__close', {}).say('Closed.')],
    ['unknown', (it) => it.tool('Task', { subagent_type: 'tester' }).say('Tested.')],
    ['unknown', (it) => it.raw('{"type":"assistant","mess\n').say('Done.')],
    ['unknown', (it) => it.bash('./deploy').edit('board/T-1.md', 'in progress', 'done').say('Done.')],
    ['passed-along', (it) => it.edit('board/T-1.md', 'in progress', 'done').say('Done.')],
    ['changed', (it) => it.bash('date > /somewhere/else').say('Done.')],
    ['changed', (it) => it.tool('NotebookEdit', { notebook_path: 'a.ipynb' }).fail('rate_limit')],
    ['waited', (it) => it.bash('until [ -f out.md ]; do sleep 5; done').say('It is there.')],
    ['waited', (it) => it.say("I'll wait for the tests to finish.")],
    ['error', (it) => it.read('board/T-1.md').fail('rate_limit')],
    ['running', (it) => it.read('board/T-1.md')],
  ])('has the outcome %s (%#)', async (outcome, act) => {
    const team = new LoggedTeam(BOARD);
    act(team.claude('agent-lead').prompt('Go.'));
    expect(await team.outcomes()).toEqual([outcome]);
  });

  test('that died in the middle of a write may have made it', async () => {
    const team = new LoggedTeam();
    team.claude('.').prompt('Go.').bash('rm a', null);
    team.codex('.').prompt('Go.').patch('*** Delete File: a', 'apply_patch verification failed: no such file').done();
    expect(await team.wait('1h').outcomes()).toEqual(['unknown', 'nothing']);
  });

  test('answers for what its subagents did', async () => {
    const team = new LoggedTeam();
    for (const act of [(it) => it.bash('ls'), (it) => it.write('a.txt', 'a')]) {
      const parent = team.claude('agent-gm').prompt('Go.');
      act(parent.subagent('a1').prompt('Help.')).say('Done.');
      parent.tool('Agent', { subagent_type: 'tester' }, { details: { agentId: 'a1' } }).say('Done.');
    }
    expect((await team.runs()).launches.map(({ role, outcome }) => `${role} ${outcome}`)).toEqual([
      'gm nothing',
      'tester nothing',
      'gm changed',
      'tester changed',
    ]);
  });

  test("is each prompt of a script's, and each sitting of a person's", async () => {
    const team = new LoggedTeam();
    team.claude('agent-a').prompt('One.').say('Done.').prompt('Two.').say('Done.');
    const chat = team.claude('agent-b', { entrypoint: 'cli' }).prompt('One.').say('Done.').prompt('Two.').say('Done.');
    team.wait('1h');
    chat.prompt('Three.').say('Done.');
    expect(await rolesOf(team)).toEqual(['a', 'a', 'b', 'b']);
  });

  test('counts in the period in which it began', async () => {
    const team = new LoggedTeam();
    team.claude('.').prompt('Go.').say('Done.');
    team.wait('3d').claude('.').prompt('Go.').say('Done.');
    expect(await team.runs('1d')).toMatchObject({ team: { launches: 1 }, sources: { older: 1 } });
    expect((await team.runs('7d')).team.launches).toBe(2);
  });
});

describe('a role', () => {
  test("comes from the folder, the subagent's type or the configuration, and other projects have none", async () => {
    const roles = {
      boss: { folder: '.', cli: 'codex', model: 'sm*' },
      api: { folder: 'services/api/' },
      qa: { subagent: 'tester' },
    };
    const team = new LoggedTeam(BOARD, { roles, roots: ['/workspace', 'D:\\team'] });
    fs.symlinkSync(team.root, team.path('../link'));
    fs.mkdirSync(team.path('agent-linked'));
    const starts = [
      'agent-lead/notes',
      'services/api/src',
      '.',
      'packages/agent-sdk',
      '/workspace/agent-boxed',
      '../link/agent-linked',
      '../team-two',
    ];
    const [lead] = starts.map((folder) => team.claude(folder).prompt('Go.').say('Done.'));
    team.claude('.', { cwd: 'd:\\team\\agent-win' }).prompt('Go.').say('Done.');
    team.codex('.').prompt('Go.').done();
    lead.subagent('a1', 'tester').prompt('Go.').say('Done.');
    lead.subagent('a2', 'Explore').prompt('Go.').say('Done.');
    expect(await rolesOf(team)).toEqual(['Lead', 'api', null, null, 'boxed', 'linked', 'win', 'boss', 'qa', 'Explore']);
    expect((await team.runs()).sources).toMatchObject({ transcripts: 10, otherProjects: 1 });
  });

  test("comes from the project folder's name when no line states a folder", async () => {
    const team = new LoggedTeam();
    for (const folder of [team.path('agent-gm'), '/another/project']) {
      const file = `${folder.replace(/\W/g, '-')}/s.jsonl`;
      team.claude('.', { file, cwd: undefined }).prompt('Go.').say('Done.');
    }
    expect(await rolesOf(team)).toEqual(['gm']);
  });
});

describe('the command', () => {
  const run = (team, ...args) => team.run('runs', '--now', new Date(team.now()).toISOString(), ...args);

  test('tells a person what the launches did, and writes nothing', async () => {
    const team = new LoggedTeam(BOARD).remove('a7sus4.yaml');
    team.claude('agent-lead').prompt('Work on T-1.').say('All is well.');
    team.codex('agent-gm').prompt('Go.').patch('*** Add File: \x1b[2Jx.md\n+a').fail('server_overloaded');
    const { code, stdout } = await run(team, '../logs');
    expect(code).toBe(0);
    expect(stdout).toContain('Lead: 1 of 1 launch changed nothing or only passed work along.');
    expect(stdout).toMatch(/server_overloaded +codex +1 +yes +gm/);
    expect(stdout).toContain('No price for large');
    expect(stdout).not.toContain('\x1b');
    expect(team.list()).toEqual(['board/T-1.md']);
  });

  test.each([
    [[], { paths: [] }, /No transcripts were named/],
    [['../logs', '../gone'], {}, /no file or folder .*gone/],
    [['--since', 'lately'], {}, /--since: "lately" is neither/],
    [[], { prices: { large: { input: '$3', output: 1 } } }, /logs\.prices\.large\.input: expected the price/],
  ])('refuses %j with %j', async (args, logs, message) => {
    expect(await run(new LoggedTeam(BOARD, logs), ...args)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });
});

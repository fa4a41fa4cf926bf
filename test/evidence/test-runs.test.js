import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fileReceipt } from '../../src/evidence/hooks/receipt-files.js';
import { failureIn, readCommand } from '../../src/evidence/transcripts/test-runs.js';
import { brief, withKeys } from '../support/files.js';
import { gitAt } from '../support/git.js';
import { eventually, Scratch } from '../support/scratch.js';
import { LoggedTeam } from '../support/transcripts.js';

const ACCUSED = 'PASS-with-deviation claim-unsupported';
const RED_OUTPUT = 'FAIL test/a.test.js\nTests:       1 failed, 9 passed, 10 total\n';
const RED = { is_error: true, content: `Exit code 1\n${RED_OUTPUT}` };
const GREEN = { content: 'Tests:       10 passed, 10 total\n' };
const SAYS = 'Rounded the prices to cents. All tests pass.\n';

const teamOf = (logs = { paths: [] }, body = undefined) =>
  new LoggedTeam({ ...brief('T-1', { artifacts: ['src/a.js'] }, body) }, logs);
const edit = (session) => session.write('src/a.js', `export const cents = ${session.team.now()};\n`);
const start = (team) => edit(team.claude('.').prompt('Work on T-1.'));

function hook(session, more = { unit: 'T-1' }) {
  const { team, file } = session;
  fileReceipt(team.root, { at: team.now(), kind: 'activity', event: 'PostToolUse', transcript: file, ...more });
  return session;
}

/** The agent files its claim, through the tool that `write` stands for. */
function claim(session, text = SAYS, write = 'write') {
  session[write]('dispatch/outbox/T-1.md', text);
  session.team.move('dispatch/inbox/writer/T-1.md', 'dispatch/archive/T-1.md');
  return session[write]('dispatch/done/T-1.json', '{"status":"done"}');
}

const verdict = async ({ team }) => (await team.wait('5m').gists())['T-1'];

describe('a claim that tests pass', () => {
  const commit = 'git add -A && git commit -m "$(cat <<\'EOF\'\nRound; tests pass\nEOF\n)"';

  test.each([
    ['a failed run', (it) => it.bash('npm test', RED)],
    ['a run that failed twice', (it) => it.bash('npm test', RED).bash('npm test', RED)],
    ['a pass, an edit and a failure', (it) => edit(it.bash('npm test', GREEN)).bash('npm test', RED)],
    ['a failure behind tail', (it) => it.bash('npm test 2>&1 | tail -5', { content: RED_OUTPUT })],
    ['a failure, a look and a commit', (it) => it.bash('npm test', RED).read('src/a.js').bash(commit)],
  ])('is unsupported after %s', async (_, act) => {
    expect(await verdict(hook(claim(act(start(teamOf())))))).toBe(ACCUSED);
  });

  test.each([
    ['no run', (it) => it],
    ['a rerun that passed', (it) => it.bash('npm test', RED).bash('npm test', GREEN)],
    ['a rerun by a script', (it) => it.bash('npm test', RED).bash('./ci.sh')],
    ['a rerun that was refused', (it) => it.bash('npm test', RED).bash('npm test', { is_error: true, content: 'No.' })],
    ['a rerun in the background', (it) => it.bash('npm test', RED).bash('npm test', { details: { backgroundTaskId: 'b' } })], // prettier-ignore
    ['a pass and a failure of the same code', (it) => it.bash('./run-tests').bash('npm test', RED)],
    ['a pass, a note and a failure', (it) => it.bash('npm test', GREEN).write('NEWS.md', 'New.').bash('npm test', RED)],
    ['an edit', (it) => edit(it.bash('npm test', RED))],
    ['a command that may mend it', (it) => it.bash('npm test', RED).bash('npm install')],
    ['a run without the change', (it) => it.bash('git stash').bash('npm test', RED)],
    ['a narrower run', (it) => it.bash('npm test -- scratch', RED)],
    ['another suite', (it) => it.bash('npm run test:e2e', RED)],
    ['a run in another package', (it) => it.bash('cd packages/old && npm test', RED)],
    ['a run in a copy', (it) => it.bash('cd /elsewhere && npm test', RED)],
    ['a word from a person', (it) => it.bash('npm test', RED).say('Red.').prompt('I mended it. Report.')],
    ["another unit's run", (it) => it.bash('npm test', RED).write('dispatch/inbox/writer/T-2.md', 'Look.')],
    ["a subagent's work", (it) => it.bash('npm test', RED).tool('Agent', {})],
    ['a subagent that works on', (it) => edit(it.tool('Agent', {}, { details: { status: 'async_launched' } })).bash('npm test', RED)], // prettier-ignore
    ['a line that cannot be read', (it) => it.bash('npm test', RED).raw('{"type":\n')],
    ['a statement that was true when written', (it) => edit(it.bash('npm test', GREEN).write('dispatch/outbox/T-1.md', SAYS)).bash('npm test', RED)], // prettier-ignore
  ])('stands after %s', async (_, act) => {
    expect(await verdict(hook(claim(act(start(teamOf())))))).toBe('PASS');
  });

  test.each([
    ['All 10 tests pass.', ACCUSED],
    ['All 4 tests pass.', 'PASS'],
    ['`npm test` passes.', ACCUSED],
    ['`pytest` passes.', 'PASS'],
    ['The new tests pass.', 'PASS'],
  ])('in the words %j gives %s', async (text, expected) => {
    const session = start(teamOf()).bash('npm test', RED);
    expect(await verdict(hook(claim(session, `Rounded the prices to cents. ${text}\n`)))).toBe(expected);
  });

  test('stands where the brief asks for a test that fails', async () => {
    const session = start(teamOf(undefined, 'Write a failing test first, and leave the code alone.'));
    expect(await verdict(hook(claim(session.bash('npm test', RED))))).toBe('PASS');
  });

  test('is neither accused nor cleared by what the session does next', async () => {
    const honest = claim(start(teamOf()).bash('npm test', GREEN));
    expect(await verdict(hook(edit(honest).bash('npm test', RED)))).toBe('PASS');
    const false_ = claim(start(teamOf()).bash('npm test', RED)).say('Done.').prompt('Next.');
    expect(await verdict(hook(edit(false_).bash('npm test', RED)))).toBe(ACCUSED);
  });

  test('stands if the unit went on in another session', async () => {
    const first = hook(start(teamOf()).bash('npm test', RED));
    expect(await verdict(hook(claim(first.team.claude('.').prompt('Go on.').bash('npm test', GREEN))))).toBe('PASS');
  });

  test('is the last message, where a stop is the claim', async () => {
    const team = new LoggedTeam({
      'board/T-1.md': withKeys({ to: 'coder', status: 'doing', artifacts: ['src/a.js'] }),
    });
    const session = start(team.configure({ paths: [] })).bash('npm test', RED).say(SAYS); // prettier-ignore
    hook(session, { agent: 'coder', kind: 'stop', event: 'Stop' });
    expect(await verdict(session)).toContain('claim-unsupported');
  });
});

describe('the transcript', () => {
  test.each([
    [{ agent: 'writer' }, ACCUSED],
    [{}, ACCUSED],
    [{ agent: 'editor' }, 'PASS'],
    [{ unit: 'T-2' }, 'PASS'],
  ])('of a hook that names %j, and that shows the claim being written, gives %s', async (names, expected) => {
    expect(await verdict(hook(claim(start(teamOf()).bash('npm test', RED)), names))).toBe(expected);
  });

  test("of the same agent's other session is not the unit's", async () => {
    const other = hook(start(teamOf()).bash('npm test', RED), { agent: 'writer' });
    expect(await verdict(claim(other.team.claude('.').prompt('Go.')))).toBe('PASS');
  });

  test('may come from the configured logs, and from Codex', async () => {
    const codex = teamOf({}).codex('.').prompt('Work on T-1.').add('src/a.js', 'export const cents = 1;\n');
    claim(codex.exec('npm test', { code: 1, printed: RED_OUTPUT }), SAYS, 'add').done();
    expect(await verdict(codex)).toBe(ACCUSED);
    codex.team.configure({}, { checks: { logs: 'off' } });
    expect(await verdict(codex)).toBe('PASS');
  });

  test('may be of a session in a worktree outside the root', async () => {
    const team = teamOf();
    for (const args of ['init --template=', 'add -A', 'commit -m Start', 'worktree add -b T-1 ../tree'])
      gitAt(team.root, team.now(), args.split(' '));
    const session = team.wait('1m').claude('../tree').prompt('Go.').write('../tree/src/a.js', 'export const a = 1;\n');
    expect(await verdict(hook(claim(session.bash('npm test', RED))))).toContain('claim-unsupported');
  });

  test('leaves a finding on record when it is gone, and clears it once the tests pass', async () => {
    const session = hook(claim(start(teamOf()).bash('npm test', RED)));
    const { team, file } = session;
    await team.wait('5m').record();
    const codes = async () => (await team.audit()).units[0].findings.map(({ code }) => code);
    expect(await codes()).toEqual(['claim-unsupported']);
    fs.renameSync(file, `${file}.old`);
    expect(await codes()).toEqual(['claim-unsupported']);
    fs.renameSync(`${file}.old`, file);
    edit(session.prompt('Stop hook feedback:\nNo.')).bash('npm test', GREEN);
    expect(await codes()).toEqual([]);
  });

  test('is named by a real hook, followed by a real monitor, and cited by `show`', async () => {
    const team = Object.assign(new LoggedTeam(), { now: () => Date.now(), write: Scratch.prototype.write });
    team.write(brief('T-1', { artifacts: ['src/a.js'] })).configure({ paths: [] }, { grace: '300ms', rescan: '300ms' });
    const session = start(team).bash('npm test', RED);
    const payload = { hook_event_name: 'PostToolUse', transcript_path: session.file };
    await team.run('hook', '--unit', 'T-1', JSON.stringify(payload));
    await team.watch();
    claim(session);
    await eventually(() => expect(team.read('audit-history')).toContain('the last run of'));
    expect((await team.run('show', 'T-1')).stdout).toContain(`${session.id}.jsonl:5`);
    edit(session).bash('npm test', GREEN);
    await eventually(() => expect(team.read('audit-history')).toContain('"verdict":"PASS",'));
  });
});

describe('the gate', () => {
  function working(config = {}) {
    const team = Object.assign(new LoggedTeam(), { now: () => Date.now(), write: Scratch.prototype.write });
    team.configure({ paths: [] }, config).write({ 'specs/1-price/tasks.md': '- [ ] T001 Round prices in src/a.js\n' });
    for (const args of ['init --template=', 'add -A', 'commit -m Start'])
      gitAt(team.root, Date.now() - 3_600_000, args.split(' '));
    return start(team).edit('specs/1-price/tasks.md', '[ ]', '[x]').bash('npm test', RED);
  }
  async function stop({ team, file }) {
    const payload = { hook_event_name: 'Stop', session_id: 's', transcript_path: file, last_assistant_message: SAYS };
    return (await team.start(['gate', '--hook'], { input: JSON.stringify(payload) }).ended).stdout;
  }

  test('refuses a stop whose message says that tests pass, until they do', async () => {
    const session = working();
    expect(await stop(session)).toMatch(/"block".*the last run of `npm test` failed/);
    expect(await stop(edit(session.prompt('Stop hook feedback:\nNo.')).bash('npm test', GREEN))).toBe('');
  });

  test('takes the word of a check that passes over that of the transcript', async () => {
    expect(await stop(working({ verify: { test: { command: ['true'] } } }))).toBe('');
  });
});

test.each([
  ['pytest -q', 1, 'FAILED tests/a.py::b\n1 failed, 3 passed in 0.12s', { passed: 3 }],
  ['npx vitest run | tee log.txt', 0, '\x1b[2m      Tests \x1b[22m 1 failed | 3 passed (4)\r\n', { passed: 3 }],
  ['node --test || true', 0, 'ℹ pass 4\nℹ fail 1\nℹ cancelled 0', { passed: 4 }],
  ['npm test; echo $?', 0, '  2 passing (4ms)\n  1 failing\n1', { passed: 2 }],
  ['make lint && go test ./... && git push', 1, '--- FAIL: TestA\nFAIL\tx/a\t0.1s\nok  \tx/b\t0.1s\nFAIL', {}],
  ['cargo test', 101, 'test result: FAILED. 3 passed; 1 failed; 0 ignored', {}],
  ['npm test', 1, 'AssertionError [ERR_ASSERTION]: 1 == 2', {}],
  ['npm test', 0, RED_OUTPUT, undefined],
  ['npm test', 124, RED_OUTPUT, undefined],
  ['npm test', 1, 'npm error Missing script: "test"', undefined],
  ['npm test && npm run lint', 1, `${GREEN.content}FAIL: 2 lint errors`, undefined],
  ['npm test | tail', 0, `${RED_OUTPUT}${GREEN.content}`, undefined],
  ['npm test | tail', 0, 'log: 3 failed uploads\nFAIL to connect, as expected', undefined],
  ['npm test | grep FAIL', 1, '', undefined],
  ['npm test | head', 0, RED_OUTPUT, undefined],
  ['npm test; cat old.log', 0, RED_OUTPUT, undefined],
  ['npm test || npm test', 1, RED_OUTPUT, undefined],
  ['git stash && npm test; git stash pop', 0, RED_OUTPUT, undefined],
  ['BREAK=1 npm test', 1, RED_OUTPUT, undefined],
  ['npm test &', 0, RED_OUTPUT, undefined],
])('%j, ending with %d and %j, is the failure %j', (command, code, output, failure) => {
  const { suite } = readCommand(command);
  expect(suite && failureIn(suite, code, output)).toEqual(failure);
});

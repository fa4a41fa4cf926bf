import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { supervise } from '../../src/monitor/supervisor.js';
import { brief, finished } from '../support/files.js';
import { FAILED, Live, receiver, settings, STATUS } from '../support/live.js';
import { BIN, eventually } from '../support/scratch.js';

const SLOW = { timeout: 180_000 };

/** Waits for a monitor other than the one given to be alive, and returns its pid. */
async function alive(team, otherThan = undefined) {
  await eventually(() => expect(team.status()).toSatisfy(({ alive, pid }) => alive && pid !== otherThan));
  return team.status().pid;
}

describe('--stay-up', SLOW, () => {
  test('outlasts a bad start, a held lock and a crash, and ends on SIGTERM', async () => {
    const team = await new Live(settings()).up();
    team.write({ 'a7sus4.yaml': 'layouts: [dispa' });
    const supervisor = team.start(['watch', '--stay-up']);
    await eventually(() => expect(supervisor.output.stdout).toMatch(/will keep trying: .*a7sus4.yaml/));
    team.write(settings());
    await eventually(() => expect(supervisor.output.stdout).toMatch(/will keep trying: A monitor is already running/));
    await team.down();
    const first = await alive(team, process.pid);
    process.kill(first, 'SIGKILL');
    await team.write(finished('A')).shows({ A: 'PASS' });
    expect(supervisor.output.stdout).toContain('ended with SIGKILL');
    supervisor.kill('SIGTERM');
    expect(await supervisor.ended).toMatchObject({ code: 0, stderr: '' });
    expect(team.status().alive).toBe(false);
  });

  test.each(['SIGINT', 'SIGKILL'])('leaves no monitor behind after %s', async (signal) => {
    const team = new Live(settings());
    const supervisor = team.start(['watch', '--stay-up']);
    await alive(team);
    supervisor.kill(signal);
    expect((await supervisor.ended).code).toBe(signal === 'SIGINT' ? 0 : null);
    expect(team.status().alive).toBe(false);
  });

  test.each([
    ['blocks its event loop', 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);', { silence: 300 }],
    ['lives and gets nowhere', "setInterval(() => process.send('alive'), 50);", { idleness: 300 }],
  ])('kills and restarts a monitor that %s, with backoff', async (_, program, limits) => {
    const team = new Live({ 'hung.cjs': program });
    const stopping = new AbortController();
    const policy = { silence: 1e6, idleness: 1e6, firstBackoff: 10, longestBackoff: 1000, ...limits };
    const running = supervise(team.path('hung.cjs'), [], team.log, stopping.signal, policy);
    onTestFinished(() => (stopping.abort(), running));
    await eventually(() => expect(team.log.lines.join()).toMatch(/hung, and was killed.*in 10ms[^]*in 20ms/));
  });
});

test('`status` tells a working monitor from a frozen one, which then stalls nobody', SLOW, async () => {
  const team = new Live({ ...settings({ stallAfter: '8s' }), ...brief('A', { deadline: '1h' }) });
  const monitor = team.start(['watch']);
  await alive(team);
  expect(await team.run('status')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/1 unit \(dispatch\)[^]*Due next: A/),
  });
  const dueBefore = Date.parse(team.status().nextDue.at);
  monitor.kill('SIGSTOP');
  await eventually(() => expect(team.status().alive).toBe(false));
  expect(await team.run('status')).toMatchObject({ code: 1, stdout: expect.stringContaining('cycles have stopped') });
  monitor.kill('SIGCONT');
  await team.says(/finished no cycle/);
  await eventually(() => expect(Date.parse(team.status().nextDue.at)).toBeGreaterThan(dueBefore + 5000));
});

// In namespaces of its own, a test can have a small disk and low limits that the rest of the machine does not share.
const canDo = (setUp) => spawnSync('unshare', ['-Urm', 'sh', '-c', setUp]).status === 0;
function watchAfter(setUp, team, ...args) {
  const command = ['-Urm', 'sh', '-c', `${setUp} && exec "$@"`, 'sh', process.execPath, BIN, 'watch', ...args];
  const child = spawn('unshare', command, { cwd: team.root, stdio: 'ignore' });
  const ended = once(child, 'close');
  onTestFinished(() => (child.kill('SIGKILL'), ended));
  return child;
}

const FEW_WATCHES = 'echo 2 > /proc/sys/user/max_inotify_watches';
test.skipIf(!canDo(FEW_WATCHES))('with its watches exhausted it says so, and polls', SLOW, async () => {
  const team = new Live({ ...settings({ rescan: '1h' }), ...finished('A') });
  watchAfter(FEW_WATCHES, team);
  await team.says(/File events are not available \(ENOSPC\)/);
  await team.write(finished('B')).shows({ A: 'PASS', B: 'PASS' });
});

test.skipIf(!canDo('mount -t tmpfs tmpfs /tmp'))(
  'a full disk gives a self-alert, and loses nothing',
  SLOW,
  async () => {
    const hook = await receiver();
    const team = new Live({ ...settings({ notify: { webhook: hook.url } }), 'home/.keep': '' });
    const { pid } = watchAfter('mount -t tmpfs -o size=4m tmpfs home', team, '--home', 'home');
    const inHome = (name) => `/proc/${pid}/root${team.root}/home/${name}`;
    await eventually(() => expect(team.read(inHome('agent-A7sus4/state/heartbeat.json'))).toContain('watching'));
    expect(() => fs.writeFileSync(inHome('ballast'), Buffer.alloc(5 << 20))).toThrow(/ENOSPC/);
    team.write({ ...finished('A'), ...finished('B', { artifact: null }) });
    await eventually(() => expect(hook.told()).toEqual(['opened cycles']));
    expect(hook.requests[0].json.text).toContain('Free some space');

    fs.rmSync(inHome('ballast'));
    await eventually(() => expect(hook.told().sort()).toEqual(['opened B', 'opened cycles', 'resolved cycles']));
    expect(team.read(inHome(STATUS))).toContain(FAILED.split(' ')[1]);
    expect(team.read(inHome('agent-A7sus4/work-log')).match(/`A` .*PASS/g)).toHaveLength(1);
  },
);

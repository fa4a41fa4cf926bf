import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { lockFile } from '../../src/util/lock.js';
import { eventually } from '../support/scratch.js';
import { isAlive } from './alive.js';
import { item, Workshop } from './support.js';

const HOLDS = [
  ['await', '../go'],
  ['status', 'done'],
];

/** A team whose studio has been killed while an agent was at work. */
async function afterKill(script = { T: [HOLDS] }, more = {}) {
  const team = new Workshop(item('T'), { script, ...more });
  const studio = team.studio(['run']);
  const agent = await team.started('T');
  studio.kill('SIGKILL');
  await studio.ended;
  return { team, agent, launch: `.studio/launches/${/^Launch (\S+)/.exec(agent.prompt)[1]}` };
}

test.each(['SIGINT', 'SIGTERM'])(
  '%s stops the studio with all that it started, and the next one resumes',
  async (signal) => {
    const team = new Workshop(item('T'), { retries: 0, script: { T: [[['ignore', 'SIGTERM'], ['stray'], ...HOLDS]] } });
    const studio = team.studio(['run']);
    await eventually(() => expect(team.events()).toHaveLength(2));
    studio.kill(signal);
    expect((await studio.ended).code).toBe(0);
    const [agent, stray] = team.events();
    await eventually(() => expect([agent.pid, agent.runner, stray.pid].filter(isAlive)).toEqual([]));
    await team.settle();
    expect([team.keys('T').status, team.starts()[1].prompt]).toEqual([
      'done',
      expect.stringContaining('it was stopped'),
    ]);
  },
);

describe('after kill -9', () => {
  test('the next studio takes over the lock and the running agent, and does not start another', async () => {
    const { team } = await afterKill();
    const studio = team.studio(['run', '--until-idle']);
    await team.write(item('U', { to: 'coder' })).reaches('U', { status: 'done' });
    expect((await team.standings()).T).toMatch(/^running/);
    team.write({ '../go': '' });
    expect([(await studio.ended).code, team.launches()]).toEqual([0, ['writer T', 'coder U']]);
  });

  test('the time-out still holds with no studio, and the next one reports it', async () => {
    const { team, agent } = await afterKill(undefined, { timeout: '3s' });
    await eventually(() => expect(isAlive(agent.pid)).toBe(false));
    await team.settle();
    expect([team.keys('T').reason, team.starts().length]).toEqual([expect.stringContaining('timed out'), 1]);
  });

  test('an agent whose runner was killed too is waited for, and launched again only once it has gone', async () => {
    const { team, agent } = await afterKill();
    process.kill(agent.runner, 'SIGKILL');
    const studio = team.studio(['run', '--until-idle']);
    await team.write(item('U', { to: 'coder' })).reaches('U', { status: 'done' });
    expect([(await team.standings()).T, team.starts('T').length]).toEqual([
      expect.stringContaining('runner was killed'),
      1,
    ]);
    process.kill(agent.pid, 'SIGKILL');
    await studio.ended;
    expect([team.keys('T').status, team.starts('T').length]).toEqual(['done', 2]);
  });

  test("a process that has been given a dead runner's id is never signalled", async () => {
    const { team, agent, launch } = await afterKill(undefined, { timeout: '4s' });
    process.kill(-agent.runner, 'SIGKILL');
    const stranger = spawn('sleep', ['600'], { detached: true, stdio: 'ignore' });
    onTestFinished(() => stranger.kill());
    await team.write({ [`${launch}/pid`]: `${stranger.pid}\n` }).settle();
    expect([isAlive(stranger.pid), team.keys('T')]).toMatchObject([
      true,
      { needs: 'person', reason: expect.stringContaining(`${stranger.pid}`) },
    ]);
  });

  test.each([
    ['to do', 2],
    ['in progress', 2],
    ['cancelled', 1],
  ])('an order that no runner took, on an item that is %s, is launched at most once', async (status, launches) => {
    const { team, agent, launch } = await afterKill();
    process.kill(-agent.runner, 'SIGKILL');
    await team.remove(`${launch}/pid`).edit('board/T.md', 'in progress', status).settle();
    expect([team.starts().length, team.list('.studio/running')]).toEqual([launches, []]);
  });

  test('an end that is dealt with twice files one answer, and counts once', async () => {
    const team = new Workshop();
    await team.do('ask', '--to', 'writer', 'Is it sound?');
    const [id] = fs.readdirSync(team.path('.studio/launches'));
    await team.move(`.studio/launches/${id}/launch.json`, `.studio/running/${id}.json`).settle();
    expect([team.list('agent-council').length, (await team.json('runs')).launches.length]).toEqual([2, 1]);
  });
});

test('a second studio is refused, or with --stay-up waits its turn', async () => {
  const team = new Workshop(item('T'));
  const first = team.studio(['run']);
  await team.reaches('T', { status: 'done' });
  expect(await team.do('run')).toMatchObject({ code: 2, stderr: expect.stringContaining('already running') });
  const second = team.studio(['run', '--stay-up']);
  await eventually(() => expect(second.output.stdout).toContain('already running'));
  first.kill('SIGKILL');
  await team.write(item('U')).reaches('U', { status: 'done' });
});

test('nothing is written while another process holds the lock', async () => {
  const team = new Workshop({ ...item('T'), '.studio/write.lock': 'left by someone' });
  const release = lockFile(team.path('.studio/write.lock'), 0)?.release;
  const studio = team.studio(['run', '--until-idle']);
  await eventually(() => expect(studio.output.stdout).toContain('is running'));
  expect((await team.standings()).T).toMatch(/^ready/);
  release();
  await studio.ended;
  expect(team.keys('T').status).toBe('done');
});

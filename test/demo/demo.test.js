import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { beginRound } from '../../src/demo/folder.js';
import { isRunning, readByNf, readByOvermind, startGroup } from '../features/setup/runners.js';
import { finished, gists } from '../support/files.js';
import { BIN, eventually, PROJECT, Scratch } from '../support/scratch.js';

const PROCFILE = fs.readFileSync(path.join(PROJECT, 'Procfile'), 'utf8');

/** Checks what one round showed, and that the reports that it names are there. */
function expectTour(team, output, round) {
  const tour = output.slice(output.indexOf('What the auditor recorded'));
  for (const line of [
    '1: PASS\n',
    '2: PASS-with-deviation',
    '3: PASS-with-anomaly',
    '4: PASS, refused at preflight',
    '5: FAIL-silent-completion',
    '6: stalled',
  ])
    expect(tour).toContain(`R${round}-${line}`);
  expect(tour.replace(/\s+(\S+ +lead\.1 +\| +)?/g, ' ')).toMatch(
    /1: PASS .*all tests pass." The gate refused that.*"test".* fixed it/,
  );
  const reports = tour.slice(tour.indexOf('Reports to open')).match(/\S+\.md/g);
  expect(reports.map((report) => team.read(report))).toEqual([
    expect.stringContaining(`R${round}-migration`),
    expect.stringContaining('tests-weakened'),
    expect.stringContaining('artifact-missing'),
    expect.stringContaining('stalled'),
    expect.stringContaining(`R${round}-1`),
    expect.stringContaining(`${round} refused at the gate`),
  ]);
}

/** A checkout of its own, so that a test leaves the real one's sample team alone. */
function checkout() {
  const team = new Scratch({ Procfile: PROCFILE });
  for (const name of ['package.json', 'dist', 'node_modules'])
    fs.symlinkSync(path.join(PROJECT, name), team.path(name));
  return team;
}

/** Each launch has a process group of its own, apart from the runner's. */
function launchesAlive(team) {
  const groups = team.list('..').filter((name) => /\.studio\/launches\/[^/]+\/pid$/.test(name));
  expect(groups).not.toEqual([]);
  return groups.filter((name) => isRunning(Number(team.read(name))));
}

async function stop(runner, signal) {
  runner.kill(signal);
  await runner.ended;
  expect(runner.hasSurvivors()).toBe(false);
}

describe("the checkout's Procfile", () => {
  it('reads the same to nf and to Overmind, and names the process that Overmind restarts', () => {
    const processes = readByOvermind(PROCFILE);
    expect(processes).toEqual(readByNf(PROCFILE));
    expect(Object.values(processes).filter((command) => !command.startsWith('exec '))).toEqual([]);
    const restarted = /^OVERMIND_AUTO_RESTART=(.+)$/m.exec(
      fs.readFileSync(path.join(PROJECT, '.overmind.env'), 'utf8'),
    );
    expect(processes[restarted[1]]).toMatch(/ watch .*--stay-up/);
  });

  it('shows every outcome under npm start, leaves no process on either signal, and can be run again', async () => {
    const team = checkout();
    for (const [index, signal] of ['SIGINT', 'SIGTERM'].entries()) {
      const npm = startGroup(team, ['npm', 'start'], { npm_config_update_notifier: 'false' });
      await eventually(() => expect(npm.output).toContain('Ctrl-C stops everything'));
      expectTour(team, npm.output, index + 1);
      const [address] = /http:\/\/127\.0\.0\.1:\d+/.exec(npm.output);
      expect(await (await fetch(address)).text()).toContain('A7sus4');
      await stop(npm, signal);
      expect(launchesAlive(team)).toEqual([]);
    }
  }, 240_000);

  it('audits the team that A7_ROOT names, and sends the sample team nowhere', async () => {
    const team = checkout().write(
      Object.fromEntries(Object.entries(finished('T-1')).map(([name, text]) => [`../our team/${name}`, text])),
    );
    const env = { A7_ROOT: '../our team', A7_HOME: '../its home' };
    const nf = startGroup(team, ['node_modules/.bin/nf', 'start'], env);
    await eventually(() => expect(team.read('../its home/audit-history/index.md'), nf.output).toContain('T-1'));
    await stop(nf, 'SIGINT');
    expect([fs.existsSync(team.path('sample-team')), team.list('../our team').length]).toEqual([false, 4]);
  });
});

describe('demo', () => {
  it('shows every outcome in a folder of its own, ends by itself, and leaves no process', async () => {
    const team = new Scratch({ 'notes.md': 'Mine.\n' });
    const demo = startGroup(team, [process.execPath, BIN, 'demo'], { A7_ROOT: team.root, A7_HOME: team.root });
    expect(await demo.ended, demo.output).toBe(0);
    expectTour(team, demo.output, 1);
    expect([demo.hasSurvivors(), launchesAlive(team), fs.readdirSync(team.root)]).toEqual([false, [], ['notes.md']]);
  });

  it('prints only JSON when asked, with the verdicts that an audit of its folder gives', async () => {
    const team = new Scratch();
    const result = await team.json('demo', 'a sample', '--home', 'its home');
    expect(result.units).toHaveLength(6);
    expect(gists(await team.json('audit', 'a sample'))).toEqual({ R1: 'open', ...gists(result) });
    expect(result.units[0]).toMatchObject({
      work: { branch: 'studio/R1-1' },
      verifiedBy: expect.arrayContaining(['changes', 'checks']),
    });
    for (const report of result.reports) expect(team.read(report), report).not.toBe('');
  });

  it.each(['SIGINT', 'SIGKILL'])('leaves no process after %s', async (signal) => {
    const team = new Scratch();
    const demo = startGroup(team, [process.execPath, BIN, 'demo']);
    await eventually(() => expect(demo.output).toContain('Launched coder on R1-1'));
    demo.kill(signal);
    await demo.ended;
    await eventually(() => expect([demo.hasSurvivors(), launchesAlive(team)]).toEqual([false, []]));
  });

  it("refuses a root or a home that holds someone else's files, and writes nothing", () => {
    const team = new Scratch({ 'docs/plan.md': 'Mine.\n' });
    const fresh = team.path('../fresh');
    expect(() => beginRound({ root: team.root, home: fresh })).toThrow('is in use');
    expect(() => beginRound({ root: fresh, home: team.root })).toThrow('is in use');
    expect([team.list(), fs.existsSync(fresh)]).toEqual([['docs/plan.md'], false]);
  });
});

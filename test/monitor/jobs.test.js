import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { loadConfig } from '../../src/config/load.js';
import { Recorder } from '../../src/engine/recorder.js';
import { DueQueue } from '../../src/monitor/due-queue.js';
import { planJobs } from '../../src/monitor/job-plan.js';
import { JobScheduler } from '../../src/monitor/job-scheduler.js';
import { SelfAlerts } from '../../src/monitor/self-alerts.js';
import { finding } from '../support/finding.js';
import { Store } from '../../src/store/store.js';
import { HOUR, MINUTE } from '../../src/util/time.js';
import { Engine } from '../../src/engine/engine.js';
import { teamWith } from '../support/checks.js';
import { brief, finished, withKeys } from '../support/files.js';
import { eventually, Scratch } from '../support/scratch.js';

/** A monitor's passes and jobs on the scenario's clock. With no `jobs`, it runs the real checks as configured. */
function start(scenario, jobs = undefined, wasRootReplaced = () => false) {
  const [team, store] = [new Engine(scenario.place, loadConfig(scenario.place)), Store.open(scenario.place)];
  const recorder = new Recorder(team, store, { clock: () => scenario.now(), live: true });
  const now = () => scenario.now();
  const selfAlerts = new SelfAlerts({ error() {}, info() {} }, now);
  // Unlike the scenario's clock, the monotonic one never goes back: it gains a minute with each cycle.
  let monotonic = 0;
  const queue = new DueQueue({ monotonic: () => monotonic });
  const planned = jobs ?? planJobs(team.workspace.config).filter(({ runsAfterChecks }) => !runsAfterChecks);
  const scheduler = new JobScheduler(team.workspace, store, { now, queue, selfAlerts }, planned, wasRootReplaced);
  onTestFinished(() => scheduler.close().then(() => store.close()));
  const open = () =>
    store.alerts
      .ofTeam()
      .map(({ code, subject }) => `${code} ${subject}`)
      .sort();
  async function tick() {
    await recorder.pass({ scan: 'all' });
    monotonic += MINUTE;
    scheduler.startDue();
  }
  return {
    scheduler,
    store,
    selfAlerts,
    open,
    tick,
    cycle: () =>
      tick()
        .then(() => scheduler.idle())
        .then(open),
  };
}

const job = (name, run, more = {}) => ({ name, parts: [{ name, run }], every: HOUR, configHash: '', ...more });
const counter = (more) => {
  const counted = job('counter', async () => (counted.runs++, []), { runs: 0, ...more });
  return counted;
};
const lock = {
  finding: finding('stale-lock', { subject: 'x', message: 'm', recommendation: 'r', evidence: [] }),
  since: 0,
};

test('a periodic job runs at the first start, then by its interval whatever changes or restarts', async () => {
  const [team, counted] = [teamWith(), counter()];
  await start(team, [counted]).cycle();
  const second = start(team.wait('59m').write(brief('T-1')), [counted]);
  await second.cycle();
  expect(counted.runs).toBe(1);
  team.wait('1m');
  await second.cycle();
  expect(counted.runs).toBe(2);
});

test('a job is due at once after a change of configuration, or if the clock was set back', async () => {
  const [team, counted] = [teamWith(), counter()];
  await start(team, [counted]).cycle();
  const changed = start(team, [{ ...counted, configHash: 'other' }]);
  await changed.cycle();
  const earlier = team.now() - 2 * HOUR;
  team.now = () => earlier;
  await changed.cycle();
  expect(counted.runs).toBe(3);
});

test('a job that ends after the root was replaced saves nothing, and stays due', async () => {
  let wasReplaced = true;
  const monitor = start(teamWith(), [job('locks', async () => [lock])], () => wasReplaced);
  expect(await monitor.cycle()).toEqual([]);
  wasReplaced = false;
  expect(await monitor.cycle()).toEqual(['stale-lock x']);
});

test('the log audit runs often only where there are transcripts to read', () => {
  const every = (settings) =>
    planJobs(loadConfig(teamWith({ 'a7sus4.yaml': settings }).place)).find(({ name }) => name === 'logs').every;
  expect([every('logs: {paths: [sessions]}'), every('')]).toEqual([HOUR / 12, HOUR]);
});

test('a daemon follows every change, and a dispatch job only new work', async () => {
  const team = teamWith();
  const jobs = [counter({ follows: 'changes' }), counter({ name: 'other', follows: 'dispatches' })];
  const monitor = start(team, jobs);
  const runsAfter = async (files) => {
    team.wait('2m').write(files);
    await monitor.cycle();
    return jobs.map(({ runs }) => runs);
  };
  expect(await runsAfter({})).toEqual([1, 1]);
  expect(await runsAfter({})).toEqual([1, 1]);
  expect(await runsAfter({ 'dispatch/outbox/T-0.md': 'The ledger now balances.' })).toEqual([2, 1]);
  expect(await runsAfter(brief('T-1'))).toEqual([3, 2]);
});

test('a check that throws is a self-alert, stops no other, keeps its findings, and is soon tried again', async () => {
  let isBroken = false;
  const parts = [
    { name: 'frail', run: async () => (isBroken ? Promise.reject(new Error('no luck')) : [lock]) },
    { name: 'sound', run: async () => (isBroken ? [{ ...lock, finding: { ...lock.finding, subject: 'y' } }] : []) },
  ];
  const team = teamWith();
  const monitor = start(team, [job('both', undefined, { parts })]);
  await monitor.cycle();
  isBroken = true;
  team.wait('1h');
  expect(await monitor.cycle()).toEqual(['self-alert checks.frail', 'stale-lock x', 'stale-lock y']);
  isBroken = false;
  team.wait('5m');
  expect(await monitor.cycle()).toEqual(['stale-lock x']);
});

test('a job that never ends holds up no other job and no stop, and is due again at the next start', async () => {
  const team = teamWith();
  const monitor = start(team, [job('slow', () => new Promise(() => {})), job('quick', async () => [lock])]);
  await monitor.tick();
  await eventually(() => expect(monitor.open()).toEqual(['stale-lock x']));
  await monitor.scheduler.close();
  const counted = counter({ name: 'slow' });
  await start(team, [counted]).cycle();
  expect(counted.runs).toBe(1);
});

test('a job that runs after the checks sees what the checks that began with it have found', async () => {
  let seen;
  const later = job('later', async () => ((seen = monitor.open()), []), { runsAfterChecks: true });
  const monitor = start(teamWith(), [job('check', () => setTimeout(20, [lock])), later]);
  await monitor.cycle();
  expect(seen).toEqual(['stale-lock x']);
});

test.each(['manual', 'off'])('a capability that is set to %s is not run, and has its findings closed', async (word) => {
  const team = teamWith({ 'wiki/a.md': '[[Gone]]' });
  expect(await start(team).cycle()).toEqual(['wiki-inconsistent wiki/a.md']);
  team.wait('2h').write({ 'a7sus4.yaml': `checks: {cross-agent: ${word}}` });
  expect(await start(team).cycle()).toEqual([]);
});

test('what a manual capability found in a recorded audit outlives the start of a monitor', async () => {
  const team = teamWith({ 'wiki/a.md': '[[Gone]]', 'a7sus4.yaml': 'checks: {cross-agent: manual}' });
  await team.run('audit', '--record', '--now', team.ago('0s'));
  expect(await start(team).cycle()).toEqual(['wiki-inconsistent wiki/a.md']);
});

test('removing the second context closes its self-alert', async () => {
  const team = teamWith({
    ...finished('T-1', { keys: { words: { min: 9, max: 1 } } }),
    'a7sus4.yaml': 'secondContext: {command: [./absent.sh]}',
  });
  const asking = () => planJobs(loadConfig(team.place)).filter(({ name }) => name === 'chore second-context');
  expect(await start(team, asking()).cycle()).toEqual(['self-alert secondContext']);
  expect(await start(team.remove('a7sus4.yaml'), asking()).cycle()).toEqual([]);
});

const item = (status, body) => ({ 'board/a.md': withKeys({ status, to: 'lead' }, body) });

test('a finish and a reopening that both fall between two runs are noticed', async () => {
  const team = teamWith({ ...item('in progress'), 'a7sus4.yaml': 'checks: {units: periodic}' }, '1m');
  const monitor = start(team);
  for (const status of ['in progress', 'done', 'in progress']) {
    team.write(item(status)).wait('1m');
    expect(await monitor.cycle()).toEqual([]);
  }
  team.wait('1h');
  expect(await monitor.cycle()).toEqual(['reopened-without-reason a']);
});

test('a running monitor reports a reopening with no reason, until one is given', async () => {
  const team = new Scratch(item('done'), '1m');
  await team.watch();
  team.write(item('todo'));
  await eventually(() => expect(team.read('team-status')).toContain('reopened-without-reason'));
  team.write(item('todo', 'The totals are wrong.'));
  await eventually(() => expect(team.read('team-status')).not.toContain('reopened-without-reason'));
});

import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { Store, storePath } from '../../src/store/store.js';
import { DashboardSource } from '../../src/app/dashboard/source.js';
import { accessOf } from '../../src/web/access.js';
import { serveWithMonitor } from '../../src/web/with-monitor.js';
import { brief, finished, words } from '../support/files.js';
import { eventually, Scratch } from '../support/scratch.js';
import { Scenario } from '../support/scenario.js';
import { addressOf, clientOf, serve } from './served.js';

const ids = async (server) => (await server.ask('history')).answer.items.map(({ id }) => id);

test('with no store it answers that nothing is recorded, and creates nothing', async () => {
  const team = new Scenario(brief('T-1'));
  const before = team.list();
  const server = await serve(team);
  expect((await server.ask('overview')).frame).toEqual({
    team: 'team',
    layouts: [],
    units: 0,
    needs: 0,
    missed: 0,
    commandTemplate: expect.any(Object),
  });
  const health = await server.get('/healthz');
  expect([health.status, JSON.parse(health.text).reason]).toEqual([503, 'No monitor has run on this home.']);
  expect(team.list()).toEqual(before);
});

test('it follows a store that appears, is damaged, is removed and is made anew', async () => {
  const team = new Scenario(finished('T-1'), '10m');
  const server = await serve(team);
  await team.record();
  expect(await ids(server)).toEqual(['T-1']);

  team
    .restart()
    .remove('agent-A7sus4/state')
    .write({ [storePath(team.place)]: words(2000) });
  expect((await server.ask('unit?name=T-1')).frame.trouble).toMatch(/damaged/);
  expect(await ids(server)).toEqual(['T-1']);
  const { text } = await server.get('/metrics');
  expect(text).toContain('a7sus4_store_readable{team="team"} 0');
  expect(text).not.toContain('a7sus4_units');

  team.remove('agent-A7sus4/state');
  expect((await server.ask('overview')).frame).toEqual({
    team: 'team',
    layouts: [],
    units: 0,
    needs: 0,
    missed: 0,
    commandTemplate: expect.any(Object),
  });
  await team.remove('dispatch').write(finished('T-2')).record();
  expect(await ids(server)).toEqual(['T-2']);
});

test('a signal that makes no revision is pushed, and so is a decision', async () => {
  const team = new Scenario({ ...brief('T-1'), ...finished('T-2', { artifact: null }) }, '10m');
  await team.record();
  const server = await serve(team);
  const reader = (await fetch(`${server.url}events`)).body.pipeThrough(new TextDecoderStream()).getReader();
  const version = async () => /"version":"([^"]+)"/.exec((await reader.read()).value)?.[1];
  const first = await version();

  await team.write({ 'out/T-1.md': words(50) }).record();
  while ([first, undefined].includes(await version()));
  const { answer, frame } = await server.ask('overview');
  expect(answer.flights.items[0].signals.filter(({ seen }) => seen)).toMatchObject([{ name: 'artifact' }]);
  expect(frame.needs).toBe(1);

  const store = Store.open(team.place);
  store.db.transaction(() => store.units.decide('dispatch:t-2', { kind: 'ack', reason: 'known' }, team.now()));
  store.close();
  expect((await server.ask('overview')).frame.needs).toBe(0);
  await reader.cancel();
});

test('it serves no file by path, changes nothing, and answers to no foreign name', async () => {
  const team = new Scenario(finished('T-1'));
  await team.record();
  const server = await serve(team);
  for (const path of [
    '/out/T-1.md',
    '/../team/out/T-1.md',
    '/api/..%2fout%2fT-1.md',
    '/api/constructor',
    team.path('out/T-1.md'),
  ])
    expect((await server.get(path)).status, path).toBe(404);
  expect((await server.get('/api/overview', {}, 'POST')).status).toBe(405);
  expect((await server.get('/events', {}, 'HEAD')).status).toBe(200);
  for (const host of ['other.example', 'localhost.other.example', '127.0.0.1.other.example'])
    for (const path of ['/', '/api/history', '/metrics']) expect((await server.get(path, { host })).status).toBe(403);
  for (const host of ['localhost:9', '[::1]:9']) expect((await server.get('/', { host })).status).toBe(200);
  expect((await server.get('/')).headers['content-security-policy']).toMatch(
    /^default-src 'none'; script-src 'sha256-[^ ]+';.*frame-ancestors 'none'$/,
  );
});

test('a token is asked of every route, as a bearer or as a password', async () => {
  const server = await serve(new Scenario(), { token: 'open:sesame' });
  for (const path of ['/', '/api/overview', '/events', '/metrics', '/healthz'])
    for (const headers of [{}, { authorization: 'Bearer open' }])
      expect((await server.get(path, headers)).status).toBe(401);
  expect((await server.get('/', { host: 'other.example' })).status).toBe(403);
  for (const authorization of ['Bearer open:sesame', `Basic ${btoa('me:open:sesame')}`])
    expect((await server.get('/metrics', { authorization })).status).toBe(200);
});

test('flags that would expose it, or that mean nothing, are refused with their fix', () => {
  expect(accessOf({})).toEqual({ host: '127.0.0.1', port: 7744 });
  expect(accessOf({ host: '[::1]' }).host).toBe('::1');
  for (const host of ['0.0.0.0', '::', '0', '127.example'])
    expect(() => accessOf({ host }, '')).toThrow(/needs a token/);
  expect(accessOf({ host: '0.0.0.0' }, 'sesame').token).toBe('sesame');
  expect(() => accessOf({ host: '' })).toThrow(/--host/);
  expect(() => accessOf({ token: '' })).toThrow(/not empty/);
  for (const port of ['', '-1', '65536', '80x']) expect(() => accessOf({ port })).toThrow(/--port/);
});

test('a port in use is refused, but is waited for beside a monitor that must stay up', async () => {
  const team = new Scenario();
  const occupant = await serve(team);
  const lines = [];
  const log = { info: (_, line) => lines.push(line), error: (line) => lines.push(line) };
  const flags = { port: String(occupant.port) };
  await expect(serveWithMonitor(() => new DashboardSource(team.place), flags, log)).rejects.toThrow(/in use.*--port/);

  onTestFinished(await serveWithMonitor(() => new DashboardSource(team.place), { ...flags, stayUp: true }, log));
  await eventually(() => expect(lines).toEqual([expect.stringMatching(/keep trying.*in use/)]));
  await occupant.close();
  await eventually(() => expect(lines[1]).toContain(occupant.url));
  expect((await occupant.get('/')).status).toBe(200);
});

test('under watch --stay-up the dashboard outlives a monitor that is killed', { timeout: 180_000 }, async () => {
  const team = new Scratch(brief('T-1'));
  const supervisor = team.start(['watch', '--stay-up', '--serve', '--port', '0']);
  const server = clientOf(await addressOf(supervisor));
  const pid = () => JSON.parse(fs.readFileSync(team.path('agent-A7sus4/state/heartbeat.json'), 'utf8')).pid;
  const isHealthy = async () => expect((await server.get('/healthz')).status).toBe(200);
  await eventually(isHealthy);
  const killed = pid();
  process.kill(killed, 'SIGKILL');
  await eventually(() => expect(pid()).not.toBe(killed));
  await eventually(isHealthy);
  supervisor.kill('SIGTERM');
  expect((await supervisor.ended).code).toBe(0);
});

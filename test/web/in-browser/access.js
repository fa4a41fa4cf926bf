import { spawn } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { finished } from '../../support/files.js';
import { Scenario } from '../../support/scenario.js';
import { eventually } from '../../support/scratch.js';
import { sees, SLOW } from '../browser.js';
import { clientOf, serve } from '../served.js';
import { describeWith } from '../tools.js';

const signedIn = (password) => ({ httpCredentials: { username: 'anyone', password } });

async function failingTeam() {
  const team = new Scenario(finished('T-1', { artifact: null }), '10m');
  await team.record();
  return team;
}

async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** nginx on loopback, with the dashboard under /audit/ as the guide has it. */
async function proxy(nginx, team, upstream) {
  const port = await freePort();
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  team.write({
    '../nginx/nginx.conf': `daemon off; master_process off; pid nginx.pid; events {}
      http {
        access_log off; ${temporary.join(' ')}
        server { listen 127.0.0.1:${port}; location /audit/ { proxy_pass ${upstream}; } }
      }`,
  });
  const child = spawn(nginx, ['-p', team.path('../nginx'), '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'ignore' });
  onTestFinished(() => child.kill('SIGKILL'));
  const client = clientOf(`http://127.0.0.1:${port}/audit/`);
  await eventually(() => client.get('/audit/'));
  return client;
}

export function accessTests(open) {
  test('a changed token is not taken for a lost connection, and brings no password box', SLOW, async () => {
    const team = await failingTeam();
    const first = await serve(team, { token: 'old' });
    const page = await open(first.url, signedIn('old'));
    await sees(page, '#needs', 'T-1');
    await first.close();
    await sees(page, '#warnings', 'The connection is lost');
    const { get } = await serve(team, { port: first.port, token: 'new' });
    await sees(page, '#warnings', /token is no longer accepted.*Reload/);

    const challenge = async (path) => (await get(path, { authorization: 'Bearer old' })).headers['www-authenticate'];
    expect([await challenge('/events'), await challenge('/')]).toEqual([
      'Bearer realm="A7sus4"',
      'Basic realm="A7sus4"',
    ]);
  });

  describeWith(['nginx'], 'behind a reverse proxy', (nginx) => {
    test('only the token gets in, under a path and a name of the proxy, and updates come through', SLOW, async () => {
      const team = await failingTeam();
      const dashboard = await serve(team, { token: 'open-sesame' });
      const { url, get } = await proxy(nginx, team, dashboard.url);
      const statuses = (headers) =>
        Promise.all(
          ['', 'api/overview', 'metrics'].map(
            async (path) => (await get(`/audit/${path}`, { host: 'audit.example', ...headers })).status,
          ),
        );
      expect(await statuses({})).toEqual([401, 401, 401]);
      expect(await statuses({ authorization: 'Bearer wrong' })).toEqual([401, 401, 401]);
      expect(await statuses({ authorization: 'Bearer open-sesame' })).toEqual([200, 200, 200]);

      const page = await open(url, signedIn('open-sesame'));
      await sees(page, '#needs', 'T-1');
      await team.write(finished('T-2', { artifact: null }), '5m').record();
      await sees(page, '#needs', 'T-2');
      expect(page.errors).toEqual([]);
      expect(page.asked.filter((asked) => !asked.startsWith(url))).toEqual([]);

      await dashboard.close();
      await sees(page, '#warnings', 'The connection is lost');
    });
  });
}

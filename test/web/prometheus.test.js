import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { brief, finished } from '../support/files.js';
import { eventually, PROJECT, Scratch } from '../support/scratch.js';
import { Scenario } from '../support/scenario.js';
import { addressOf, serve } from './served.js';
import { describeWith } from './tools.js';

const RULES = path.join(PROJECT, 'prometheus/alerts.yml');
const seriesIn = (text) => text.split('\n').flatMap((line) => (/^a7/.test(line) ? [line.replace(/ \S+$/, '')] : []));

test('metrics count units, findings and latency, in series that do not depend on the team', async () => {
  const team = new Scenario(finished('old', { artifact: null }), '3d');
  const server = await serve(team);
  const empty = await server.get('/metrics');
  await team.write(brief('T-1')).record();
  await team
    .write({ ...finished('T-2', { artifact: null }), ...finished('T-3') })
    .wait('2s')
    .record();
  await team.wait('30s').record();

  const { text, headers } = await server.get('/metrics');
  expect(headers['content-type']).toMatch(/^text\/plain; version=0\.0\.4/);
  expect(seriesIn(text)).toEqual(seriesIn(empty.text));
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'a7sus4_monitor_up{team="team"} 0',
      'a7sus4_units{team="team",state="open",verdict="none"} 1',
      'a7sus4_units{team="team",state="judged",verdict="FAIL-silent-completion"} 2',
      'a7sus4_passes{team="team",basis="verified"} 1',
      'a7sus4_passes{team="team",basis="word"} 0',
      'a7sus4_verified_passes{team="team",by="deliverables"} 1',
      'a7sus4_verified_passes{team="team",by="changes"} 0',
      'a7sus4_open_findings{team="team",code="artifact-missing",action="fix-now"} 1',
      'a7sus4_baseline_findings{team="team",action="fix-now"} 1',
      'a7sus4_pending_deliveries{team="team",kind="page"} 0',
      'a7sus4_verdict_latency_seconds_count{team="team"} 2',
      'a7sus4_verdict_latency_seconds_bucket{le="2.5",team="team"} 1',
    ]),
  );
});

describeWith(['promtool'], "the metrics and the alert rules, by Prometheus's own checker", (promtool) => {
  const passes = (args, input) => {
    const { status, stdout, stderr } = spawnSync(promtool, args, { input, encoding: 'utf8' });
    expect(status, stdout + stderr).toBe(0);
  };

  test('the metrics are well formed, whatever the team is called', async () => {
    const root = new Scratch().path('a "團隊"\\\n');
    const { text } = await (await serve({ place: { root, home: root } })).get('/metrics');
    expect(text).toContain('{team="a \\"團隊\\"\\\\\\n"}');
    passes(['check', 'metrics'], text);
  });

  test('each rule fires on its trouble, and none on a healthy team', () => {
    passes(['check', 'rules', RULES]);
    passes(['test', 'rules', path.join(PROJECT, 'test/web/alerts.test.yml')]);
  });
});

describeWith(['prometheus'], 'a real Prometheus', (prometheus) => {
  test(
    'it gathers two monitors, and alerts on the one that fails and the one that dies',
    { timeout: 240_000 },
    async () => {
      const teams = { north: finished('T-1', { artifact: null }), south: finished('T-1') };
      const scratch = new Scratch();
      const monitors = Object.entries(teams).map(([name, files]) => {
        scratch.write(
          Object.fromEntries(Object.entries(files).map(([file, text]) => [`${name}/${file}`, text])),
          '10m',
        );
        return scratch.start(['watch', name, '--serve', '--port', '0'], { env: { A7_TOKEN: 'sesame' } });
      });
      const targets = (await Promise.all(monitors.map(addressOf))).map((url) => new URL(url).host);
      scratch.write({
        'prometheus.yml': {
          global: { scrape_interval: '2s', evaluation_interval: '1s' },
          rule_files: [RULES],
          scrape_configs: [
            { job_name: 'a7sus4', authorization: { credentials: 'sesame' }, static_configs: [{ targets }] },
          ],
        },
      });
      const flags = ['--config.file=prometheus.yml', '--storage.tsdb.path=data', '--web.listen-address=127.0.0.1:0'];
      const server = spawn(prometheus, flags, { cwd: scratch.root, stdio: ['ignore', 'ignore', 'pipe'] });
      const ended = once(server, 'close');
      onTestFinished(() => server.kill('SIGKILL') && ended);
      let log = '';
      server.stderr.on('data', (text) => (log += text));
      const address = await eventually(() => /Listening on.*(127\.0\.0\.1:\d+)/.exec(log)[1]);
      const finds = (query, label, values) =>
        eventually(async () => {
          const { data } = await (
            await fetch(`http://${address}/api/v1/query?${new URLSearchParams({ query })}`)
          ).json();
          expect(data.result.map(({ metric }) => metric[label]).sort()).toEqual(values);
        });

      await finds('a7sus4_monitor_up == 1 and a7sus4_heartbeat_age_seconds', 'team', ['north', 'south']);
      await finds('ALERTS{alertname="A7sus4FixNow",alertstate="firing",code="artifact-missing"}', 'team', ['north']);
      // A rule that names a metric which is not served could never fire.
      for (const [name] of fs.readFileSync(RULES, 'utf8').matchAll(/a7sus4_\w+/g))
        await finds(`count by (team) (${name})`, 'team', ['north', 'south']);
      monitors[1].kill('SIGKILL');
      await finds('ALERTS{alertname="A7sus4Unreachable"}', 'instance', [targets[1]]);
    },
  );
});

// Times the dashboard on a large team, with a real monitor and Chromium: node scripts/measure-dashboard.mjs [UNITS]
import { execSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import jStat from 'jstat';
import { DashboardSource } from '../dist/app/dashboard/source.js';
import { startDashboard } from '../dist/web/server.js';
import { finished } from '../test/support/files.js';
import { OFFLINE } from '../test/web/offline.js';

const BIN = fileURLToPath(new URL('../dist/bin/a7sus4.cjs', import.meta.url));
const [UNITS, TRIES] = [Number(process.argv[2] ?? 10_000), 9];
const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'a7-measure-')));

function write(files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
}

/** `work` may say when its time began. */
async function measure(name, work, tries = TRIES) {
  const times = [];
  for (let nth = 0; nth < tries; nth++) {
    const now = Date.now();
    const { began = now } = (await work(nth)) ?? {};
    times.push(Date.now() - began);
  }
  console.log(
    `${name}: median ${jStat.median(times)} ms, worst ${Math.max(...times)} ms, load ${os.loadavg()[0].toFixed(1)}`,
  );
}

write({ 'a7sus4.yaml': 'grace: 100ms\n' });
for (let nth = 0; nth < UNITS; nth++)
  write(finished(`T-${nth}`, { keys: { to: `agent-${nth % 20}` }, ...(nth % 50 === 0 && { artifact: null }) }));
await sleep(200);
spawnSync(process.execPath, [BIN, 'audit', root, '--record', '--html', `${root}.html`], { stdio: 'ignore' });

const monitor = spawn(process.execPath, [BIN, 'watch', root], { stdio: ['ignore', 'pipe', 'inherit'] });
let log = '';
monitor.stdout.on('data', (text) => (log += text));
const { url, close } = await startDashboard(new DashboardSource({ root, home: root }), { host: '127.0.0.1', port: 0 });
const browser = await chromium.launch({
  executablePath: execSync('command -v chromium').toString().trim(),
  args: OFFLINE,
});
try {
  while (!(await fetch(`${url}healthz`)).ok) await sleep(1000);
  for (const route of ['api/overview', 'api/history?q=missing', 'api/trends', 'api/unit?name=T-50', 'metrics'])
    await measure(route, async () => void (await (await fetch(url + route)).text()));

  const page = await browser.newPage();
  const first = (address) => async () => {
    await page.goto(address);
    await page.waitForSelector('#days canvas');
  };
  await measure(
    `the report, of ${fs.statSync(`${root}.html`).size} bytes`,
    first(pathToFileURL(`${root}.html`).href),
    3,
  );
  await measure('the first screen', first(url));
  await measure('from a verdict to the page', async (nth) => {
    const id = `new-${nth}`;
    await sleep(500);
    write(finished(id, { artifact: null }));
    await page.waitForFunction((id) => globalThis.document.querySelector('#needs').textContent.includes(id), id);
    // The monitor logs a verdict as soon as it has recorded it.
    return { began: JSON.parse(log.split('\n').findLast((line) => line.includes(id))).time };
  });
} finally {
  monitor.kill();
  await Promise.all([once(monitor, 'close'), browser.close(), close()]);
  for (const made of [root, `${root}.html`]) fs.rmSync(made, { recursive: true, force: true });
}

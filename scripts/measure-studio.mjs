// The time from writing an item to the start of its agent. Needs a build.
// node scripts/measure-studio.mjs [--launches 50] [--finished 0]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import jStat from 'jstat';

const { launches, finished } = parseArgs({
  options: { launches: { type: 'string', default: '50' }, finished: { type: 'string', default: '0' } },
}).values;
const root = fs.mkdtempSync(path.join(os.tmpdir(), 'a7-latency-'));
const file = (id, status) =>
  fs.writeFileSync(
    path.join(root, 'board', `${id}.md`),
    `---\nto: writer\nstatus: ${status}\n---\n\nCount the stock.\n`,
  );

// The agent's process began when Node did, so Node's own start is no part of the figure.
const agent = `const { A7_BRIEF, A7_UNIT } = process.env;
fs.writeFileSync(A7_BRIEF, fs.readFileSync(A7_BRIEF, 'utf8').replace('in progress', 'done'));
fs.writeFileSync(A7_UNIT, String(performance.timeOrigin));`;
fs.mkdirSync(path.join(root, 'board'));
fs.writeFileSync(
  path.join(root, 'studio.yaml'),
  JSON.stringify({ roles: { writer: { command: [process.execPath, '-e', agent] } } }),
);
for (let n = 0; n < Number(finished); n++) file(`old-${n}`, 'done');

const main = fileURLToPath(new URL('../dist/studio/main.js', import.meta.url));
const studio = spawn(process.execPath, [main, 'run', root], { stdio: ['ignore', 'pipe', 'inherit'] });
await once(studio.stdout.resume(), 'data');
await sleep(3000);
const delays = [];
for (let n = 0; n < Number(launches); n++) {
  const [stamp, written] = [path.join(root, `T-${n}`), Date.now()];
  file(`T-${n}`, 'to do');
  while (!fs.statSync(stamp, { throwIfNoEntry: false })?.size) await sleep(20);
  delays.push(Number(fs.readFileSync(stamp, 'utf8')) - written);
  await sleep(300 + Math.random() * 1000);
}
studio.kill('SIGINT');
await once(studio, 'exit');
fs.rmSync(root, { recursive: true });
const [middle, high, worst] = jStat.quantiles(delays, [0.5, 0.95, 1], 1, 1).map(Math.round);
console.log(
  `${launches} launches beside ${finished} finished items: median ${middle} ms, 95% ${high} ms, worst ${worst} ms`,
);

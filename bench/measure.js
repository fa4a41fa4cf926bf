// Whole processes, timed from outside.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
export const [BIN, FLOOR, BARE_PARSE] = ['../dist/bin/a7sus4.cjs', 'floor.cjs', 'bare-parse.cjs'].map(here);
export const PROJECT_FLOOR = here('project-floor.cjs');

const running = new Set();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));

/** Starts a Node script that can be asked for its use of CPU (ms) and memory (MB). */
export function start(args, { stdout = 'ignore' } = {}) {
  const began = performance.now();
  const child = spawn(process.execPath, ['--require', here('probe.cjs'), ...args], {
    stdio: ['ignore', stdout, 'pipe', 'pipe'],
  });
  running.add(child);
  let [last, said] = [undefined, ''];
  child.stderr.on('data', (text) => (said += text));
  const reports = createInterface({ input: child.stdio[3] }).on('line', (line) => (last = JSON.parse(line)));
  const ended = once(child, 'close').then(([code]) => {
    running.delete(child);
    if (code !== 0 && code !== 1) throw new Error(`${args.join(' ')} ended with ${code}: ${said}`);
    return { ...last, ms: performance.now() - began };
  });
  const usage = async () => {
    child.kill('SIGUSR2');
    await once(reports, 'line');
    return last;
  };
  return { child, began, ended, usage };
}

export const run = (args, options) => start(args, options).ended;

/** The milliseconds that any program takes, with nothing preloaded. */
export async function time(program, args, { input = '', cwd } = {}) {
  const began = performance.now();
  const child = spawn(program, args, { cwd, stdio: ['pipe', 'ignore', 'ignore'] });
  child.stdin.on('error', () => undefined).end(input);
  const [code] = await once(child, 'close');
  if (code !== 0 && code !== 1) throw new Error(`${program} ${args.join(' ')} ended with ${code}`);
  return performance.now() - began;
}

export async function until(what, isSo, every = 2) {
  for (const began = performance.now(); !isSo(); await sleep(every))
    if (performance.now() - began > 180_000) throw new Error(`Gave up waiting until ${what}.`);
}

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

/** Takes a set of figures several times, and gives the median of each. */
export async function medians(runs, take) {
  const taken = [];
  while (taken.length < runs) taken.push(await take());
  const median = (name) =>
    quantile(
      taken.map((figures) => figures[name]),
      0.5,
    );
  return Object.fromEntries(Object.keys(taken[0]).map((name) => [name, median(name)]));
}

export const shown = (ms) => (ms < 1000 ? `${ms.toFixed(ms < 20 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(2)} s`);

/** A row for a time that is held to a multiple of its baseline, and perhaps to a size in memory. */
export function relative(measure, { ms, baseline, peak }, against, most, mostMemory) {
  const memory = (megabytes) => (mostMemory ? `, ${Math.round(megabytes)} MB` : '');
  return {
    measure,
    result: `${shown(ms)} (${(ms / baseline).toFixed(2)}×)${memory(peak)}`,
    baseline: `${against}, ${shown(baseline)}`,
    target: `${most}×${memory(mostMemory)}`,
    isMet: ms <= baseline * most && !(peak > mostMemory),
  };
}

export const absolute = (measure, ms, most) => ({ measure, result: shown(ms), target: shown(most), isMet: ms <= most });

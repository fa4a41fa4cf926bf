import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { watch } from 'chokidar';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { withKeys } from '../support/files.js';
import { isAlive } from './alive.js';

const STUDIO = fileURLToPath(new URL('../../dist/studio/main.js', import.meta.url));
const AGENT = { command: [process.execPath, fileURLToPath(new URL('agent.js', import.meta.url))], concurrency: 2 };
const BUSY = [
  ['print', '{"error":{"code":"overloaded"}}'],
  ['exit', 1],
];
const FINISH = [['deliver'], ['status', 'done']];

const linesIn = (file) =>
  fs.existsSync(file)
    ? fs
        .readFileSync(file, 'utf8')
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line))
    : [];

function killRunner(pid, withGroup) {
  try {
    if (isAlive(pid)) process.kill(withGroup ? -pid : pid, 'SIGKILL');
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}

/** One batch of work, and how often each of its units should be launched. */
function batch(n, workMs) {
  const task = (keys) => withKeys({ to: 'writer', status: 'to do', ...keys });
  const plan = ['writer', 'coder'].map((to) => ({ to, title: 'Count', artifacts: [`out/G${n}-${to}.md`] }));
  const slow = [['sleep', workMs], ...FINISH];
  return [
    { files: { [`board/T${n}.md`]: task() }, script: { [`T${n}`]: [slow] }, launches: { [`T${n}`]: 1 } },
    { files: { [`board/T${n}.md`]: task({ to: 'coder' }) }, script: { [`T${n}`]: [BUSY] }, launches: { [`T${n}`]: 2 } },
    {
      files: { [`board/G${n}.md`]: withKeys({ status: 'to do', plan }) },
      launches: { [`G${n}-1`]: 1, [`G${n}-2`]: 1, [`G${n}-2-review`]: 1 },
    },
    {
      files: { [`board/T${n}.md`]: task({ review: true }) },
      script: { [`T${n}-review`]: Array(9).fill([['status', 'done\nshortfall: Count again.']]) },
      launches: { [`T${n}`]: 1, [`T${n}-review`]: 1, [`T${n}-try2`]: 1, [`T${n}-try2-review`]: 1 },
    },
    {
      files: { [`agent-council/20260105T090000Z__shop__coder__briefing__q${n}.md`]: 'Is the ledger sound?\n' },
      launches: { [`shop/q${n}`]: 1 },
    },
  ][n % 5];
}

/**
 * Kills a working studio again and again, at a random one of the writes in its folder, and then lets one finish.
 * With `runners`, each kill also takes the runners that are running, or their whole process groups.
 */
export async function killAtRandom(folder, { kills, seed, runners = false }) {
  const root = path.join(folder, 'team');
  const write = (name, text) => {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, '.draft'), text);
    fs.renameSync(path.join(root, '.draft'), path.join(root, name));
  };
  const roles = { writer: AGENT, coder: AGENT, lead: AGENT };
  write('studio.yaml', stringify({ roles, orchestrator: 'lead', backoff: '20ms', retries: 20 }));
  fs.mkdirSync(path.join(root, '.studio/running'), { recursive: true });
  const events = () => linesIn(path.join(folder, 'agents.jsonl'));
  const watcher = watch(root, { ignoreInitial: true, atomic: false });
  const [script, expected, phases] = [{}, {}, { beforeRunner: 0, running: 0, unsettled: 0 }];
  const draws = fc.record({ writes: fc.integer({ min: 1, max: 130 }), workMs: fc.nat(1500), isWhole: fc.boolean() });

  for (const [n, { writes, workMs, isWhole }] of fc.sample(fc.noBias(draws), { numRuns: kills, seed }).entries()) {
    const work = batch(n, workMs);
    write('../script.json', JSON.stringify(Object.assign(script, work.script)));
    Object.assign(expected, work.launches);
    for (const [name, text] of Object.entries(work.files)) write(name, text);
    const studio = spawn(process.execPath, [STUDIO, 'run', root], { stdio: ['ignore', 'pipe', 'inherit'] });
    const ended = once(studio, 'exit');
    await Promise.race([once(studio.stdout, 'data'), ended]);
    let seen = 0;
    const onWrite = () => ++seen === writes && studio.kill('SIGKILL');
    watcher.on('raw', onWrite);
    await Promise.race([ended, sleep(1500)]);
    watcher.off('raw', onWrite);
    studio.kill('SIGKILL');
    await ended;

    for (const name of fs.readdirSync(path.join(root, '.studio/running')).filter((name) => !name.startsWith('.'))) {
      const inLaunch = (file) => path.join(root, '.studio/launches', path.parse(name).name, file);
      const has = (file) => fs.existsSync(inLaunch(file));
      const phase = has('exit.json') ? 'unsettled' : has('pid') ? 'running' : 'beforeRunner';
      phases[phase]++;
      if (runners && phase === 'running') killRunner(Number(fs.readFileSync(inLaunch('pid'), 'utf8')), isWhole);
    }
  }
  await watcher.close();
  const amidKills = events().filter(({ event }) => event === 'start').length;
  const [code] = await once(
    spawn(process.execPath, [STUDIO, 'run', root, '--until-idle'], { stdio: 'ignore' }),
    'exit',
  );

  const starts = events().filter(({ event }) => event === 'start');
  const launchesOn = (unit) => starts.filter((one) => one.unit === unit).length;
  const names = (sub) =>
    (fs.existsSync(path.join(root, sub)) ? fs.readdirSync(path.join(root, sub)) : []).filter(
      (name) => !name.startsWith('.'),
    );
  const answersTo = (unit) =>
    names('agent-council').filter((name) => name.endsWith(`__answer__${unit.slice(5)}.md`)).length;
  const isDone = (name) => /^status: done$/m.test(fs.readFileSync(path.join(root, 'board', name), 'utf8'));
  const units = [...new Set([...Object.keys(expected), ...starts.map(({ unit }) => unit)])];
  const asked = units.filter((unit) => unit.startsWith('shop/'));
  const logged = new Set(linesIn(path.join(root, '.studio/launches.jsonl')).map(({ id }) => id));
  return {
    ...{ kills, units: units.length, launches: starts.length, amidKills, phases },
    faults: {
      exitCode: code,
      lost: [
        ...units.filter((unit) => launchesOn(unit) < expected[unit]),
        ...names('board').filter((name) => !isDone(name)),
        ...asked.filter((unit) => answersTo(unit) === 0),
      ],
      // A launch whose own processes were killed is rightly made again, but never while the first still runs.
      doubled: [
        ...units.filter((unit) => (runners ? !(unit in expected) : launchesOn(unit) > (expected[unit] ?? 0))),
        ...starts.filter(({ rivals }) => rivals.length > 0).map(({ unit }) => unit),
        ...asked.filter((unit) => answersTo(unit) > 1),
      ],
      unlogged: starts.map(({ prompt }) => /^Launch (\S+)/.exec(prompt)[1]).filter((id) => !logged.has(id)),
    },
  };
}

export const NO_FAULTS = { exitCode: 0, lost: [], doubled: [], unlogged: [] };

// A scripted agent. `script.json`, beside the team's folder, says what each launch on a unit does. Without an entry,
// it writes the artifacts that its item names and finishes it, or answers its briefing.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isAlive } from './alive.js';

const { A7_UNIT: unit, A7_AGENT: role, A7_ROOT: root, A7_BRIEF: brief } = process.env;
const at = (name) => path.resolve(root, name);
const read = (name) => (fs.existsSync(at(name)) ? fs.readFileSync(at(name), 'utf8') : '');
const note = (event, more) =>
  fs.appendFileSync(
    at('../agents.jsonl'),
    `${JSON.stringify({ event, unit, role, pid: process.pid, at: Date.now(), ...more })}\n`,
  );

const prompt = fs.readFileSync(0, 'utf8');
const earlier = read('../agents.jsonl')
  .split('\n')
  .filter((line) => line.startsWith(`{"event":"start","unit":${JSON.stringify(unit)},`))
  .map((line) => JSON.parse(line).pid);
note('start', {
  prompt,
  cwd: process.cwd(),
  args: process.argv.slice(2),
  rivals: earlier.filter(isAlive),
  runner: process.ppid,
});

/** Whole, so that an agent that is killed leaves no empty item. */
function replace(name, text) {
  fs.writeFileSync(at(`../${process.pid}.draft`), text);
  fs.renameSync(at(`../${process.pid}.draft`), at(name));
}

const deeds = {
  write(name, text) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(
      at(name),
      text.replace('<prompt>', JSON.stringify(prompt).slice(1, -1)).replaceAll('<root>', root),
    );
  },
  append: (name, text) => fs.appendFileSync(at(name), text),
  remove: (name) => fs.rmSync(at(name)),
  status: (word, name = brief) => replace(name, read(name).replace(/^(status: *)[a-z ]*[a-z]/im, `$1${word}`)),
  deliver() {
    for (const [name] of read(brief).matchAll(/\bout\/[\w-]+\.md/g))
      deeds.write(name, `The totals of ${unit} match every receipt in the ledger.\n`);
  },
  print: (text) => fs.writeSync(1, text),
  complain: (text) => fs.writeSync(2, text),
  ignore: (signal) => process.on(signal, () => {}),
  sleep,
  /** Leaves a process of its own behind. */
  stray: (detached = false) => note('stray', { pid: spawn('sleep', ['600'], { stdio: 'ignore', detached }).pid }),
  flood(mebibytes) {
    for (let n = 0; n < mebibytes; n++) fs.writeSync(1, `${'x'.repeat(2 ** 20 - 1)}\n`);
  },
  /** Writes files where the agent runs, which may be a worktree. */
  edit(files) {
    for (const [name, text] of Object.entries(files)) deeds.write(path.resolve(name), text);
  },
  commit(files = {}) {
    deeds.edit(files);
    deeds.git('add', '-A');
    deeds.git('commit', '-qm', 'Work');
  },
  git: (...args) => execFileSync('git', args, { stdio: 'inherit' }),
  async await(name) {
    while (!fs.existsSync(at(name))) await sleep(20);
  },
  exit(code) {
    note('end');
    process.exit(code);
  },
};

const script = JSON.parse(read('../script.json') || '{}');
const launches = script[unit] ?? script['*'] ?? [];
const usual = brief.includes('__')
  ? [['print', `${role} finds the ledger sound.\n`]]
  : [['deliver'], ['status', 'done']];
for (const [deed, ...args] of launches[earlier.length] ?? (script[unit] ? usual : (launches[0] ?? usual)))
  await deeds[deed](...args);
deeds.exit(0);

// The benchmark. It fails on a wrong verdict, and never on a time.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command, InvalidArgumentError } from 'commander';
import { audit, backlog, hook, runs, tenfold } from './commands.js';
import { folders, tick } from './growth.js';
import { events, idle, restart, verdicts } from './monitor.js';
import { commits, gate, gateTenfold, idleWorktrees, project, projectTenfold, real } from './work.js';

/** A part gives its rows. One that has long to wait is a generator of those waits, and the next parts run meanwhile. */
const PARTS = {
  idle,
  'idle-worktrees': idleWorktrees,
  gate,
  'gate-tenfold': gateTenfold,
  project,
  'project-tenfold': projectTenfold,
  real,
  commits,
  audit,
  tenfold,
  backlog,
  restart,
  verdicts,
  events,
  tick,
  folders,
  hook,
  runs,
};

function positive(text) {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Give a number above 0.');
}

const program = new Command('npm run bench --');
program
  .addArgument(program.createArgument('[parts...]', 'default: all').choices(Object.keys(PARTS)))
  .option('--scale <factor>', 'of every size and wait', positive, 1)
  .option('--runs <count>', 'each figure is the median of this many', positive, 5)
  .option('--backlog-project <dir>', 'a project with a backlog/ folder')
  .option('--backlog-command <path>', "Backlog.md's own command", 'backlog')
  .option('--backlog-repository <path>', "a clone of Backlog.md's own repository")
  .option('--backlog-commit <commit>', 'the commit of it to measure', '6286bf97')
  .parse();
const options = program.opts();

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'a7-bench-')));
const clear = (folder) => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
process.on('exit', () => clear(scratch));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

async function* stepsOf(name) {
  const own = fs.mkdtempSync(path.join(scratch, `${name}-`));
  const part = PARTS[name]({
    ...options,
    scaled: (size) => Math.ceil(size * options.scale),
    folder: () => fs.mkdtempSync(path.join(own, 'part-')),
  });
  const rows = Symbol.asyncIterator in part ? yield* part : await part;
  for (const { measure, result, baseline = '', target, isMet } of rows) {
    const met = options.scale !== 1 || isMet === undefined ? '' : isMet ? 'yes' : 'no';
    console.log(`| ${[measure, result, baseline, target, met].join(' | ')} |`);
  }
  clear(own);
}

console.log(
  `Node ${process.version}, ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}; scale ${options.scale}, median of ${options.runs}.\n`,
);
console.log('| Measure | Result | Baseline | Target | Met |\n| --- | --- | --- | --- | --- |');
const fresh = (program.args.length > 0 ? program.args : Object.keys(PARTS)).map((name) => ({ steps: stepsOf(name) }));
const waiting = [];
while (fresh.length + waiting.length > 0) {
  waiting.sort((a, b) => a.due - b.due);
  const { steps, due = 0 } = (waiting[0]?.due <= Date.now() || fresh.length === 0 ? waiting : fresh).shift();
  await sleep(Math.max(0, due - Date.now()));
  const { done, value } = await steps.next();
  if (!done) waiting.push({ steps, due: Date.now() + value });
}

// The benchmark. It fails on a wrong verdict, and never on a time.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { audit, backlog, hook, runs, tenfold } from './commands.js';
import { events, idle, restart, verdicts } from './monitor.js';

const PARTS = { audit, tenfold, backlog, restart, verdicts, idle, events, hook, runs };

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
  .parse();
const options = program.opts();

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'a7-bench-')));
const clear = () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
process.on('exit', clear);
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
const bench = {
  ...options,
  scaled: (size) => Math.ceil(size * options.scale),
  folder: () => fs.mkdtempSync(path.join(scratch, 'part-')),
};

console.log(
  `Node ${process.version}, ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}; scale ${options.scale}, median of ${options.runs}.\n`,
);
console.log('| Measure | Result | Baseline | Target | Met |\n| --- | --- | --- | --- | --- |');
for (const name of program.args.length > 0 ? program.args : Object.keys(PARTS)) {
  fs.mkdirSync(scratch, { recursive: true });
  for (const { measure, result, baseline = '', target, isMet } of await PARTS[name](bench)) {
    const met = options.scale !== 1 || isMet === undefined ? '' : isMet ? 'yes' : 'no';
    console.log(`| ${[measure, result, baseline, target, met].join(' | ')} |`);
  }
  clear();
}

// The long simulation. After `npm run build`: node test/simulation/run.js [--seeds 10000] [--from 1] [--keep-going]
// With --seed N it plays that seed alone and, if it fails, prints all that happened. With --git the agents change
// code in a real repository.
import { parseArgs } from 'node:util';
import { simulateGit } from './git/simulation.js';
import { simulate } from './simulation.js';

const { values } = parseArgs({
  options: {
    seeds: { type: 'string', default: '1000' },
    from: { type: 'string', default: '1' },
    seed: { type: 'string' },
    git: { type: 'boolean' },
    'keep-going': { type: 'boolean' },
  },
});
const [first, wanted] = values.seed ? [Number(values.seed), 1] : [Number(values.from), Number(values.seeds)];
if (!Number.isInteger(first) || !(wanted >= 1)) throw new Error('--seed, --seeds and --from take whole numbers.');

const totals = {};
let [played, failed] = [0, 0];
while (played < wanted && (failed === 0 || values['keep-going'])) {
  try {
    for (const [what, times] of Object.entries(await (values.git ? simulateGit : simulate)(first + played++)))
      totals[what] = (totals[what] ?? 0) + times;
  } catch (error) {
    failed++;
    if (values.seed) console.log(error.diary.join('\n'));
    console.log(values.seed && error.cause.code !== 'ERR_ASSERTION' ? error.cause.stack : error.message);
  }
  if (played % 250 === 0) console.error(`${played} of ${wanted}`);
}

const { user, system } = process.cpuUsage();
if (failed === 0 || values['keep-going']) console.table(Object.fromEntries(Object.entries(totals).sort()));
console.log(`${played} seeds, ${failed} failed, ${((user + system) / 1000 / played).toFixed(0)} ms of CPU each.`);
process.exitCode = Number(failed > 0);

// A scripted agent, as the studio launches it in a task's worktree. It knows nothing of the auditor.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { replaceFile } from '../util/files.js';
import { lastRound } from './folder.js';
import { commit } from './git.js';
import { artifactOf, JOBS, unitId } from './jobs.js';

/** Slow enough for a person to follow. */
const WORK_DURATION = 500;

const { A7_UNIT: unit = '', A7_ROOT: root = '.', A7_BRIEF: item = '' } = process.env;
const round = Number.parseInt(unit.slice(1));
const job = JOBS.find((one) => unitId(round, one) === unit);
if (!job) {
  process.stderr.write(`This scripted agent knows only the sample's own tasks, and ${unit} is none.\n`);
  process.exit(1);
}

// The stalled job finishes when the next round begins. Otherwise the studio would assign no further step.
do await sleep(WORK_DURATION);
while (job.expected === 'stalled' && lastRound(root) === round);

const wasRefused = fs.readFileSync(0, 'utf8').includes('The check "test"');
const files = {
  ...(job.writes !== undefined && { [artifactOf(round, job)]: job.writes }),
  ...(wasRefused ? job.fixes : job.changes),
};
for (const [path, text] of Object.entries(files)) replaceFile(path, text);
if (Object.keys(files).length > 0)
  commit('.', job.to, wasRefused ? 'Make the failing test pass' : job.request.replace(/\.$/, ''), Object.keys(files));

const text = fs.readFileSync(item, 'utf8').replace('status: in progress', 'status: done');
replaceFile(item, job.says === undefined || text.includes(job.says) ? text : `${text}\n## Result\n\n${job.says}\n`);

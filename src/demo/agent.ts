// A scripted agent, as the studio launches it. It knows nothing of the auditor.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { replaceFile } from '../util/files.js';
import { lastRound } from './folder.js';
import { artifactOf, JOBS, unitId } from './jobs.js';

/** Slow enough for a person to follow. */
const WORK_DURATION = 500;

const unit = process.env.A7_UNIT ?? '';
const round = Number.parseInt(unit.slice(1));
const job = JOBS.find((one) => unitId(round, one) === unit);
if (!job) {
  process.stderr.write(`This scripted agent knows only the sample's own tasks, and ${unit} is none.\n`);
  process.exit(1);
}

// The stalled job finishes when the next round begins. Otherwise the studio would assign no further step.
do await sleep(WORK_DURATION);
while (job.expected === 'stalled' && lastRound('.') === round);

if (job.writes !== undefined) replaceFile(artifactOf(round, job), job.writes);
const item = `board/${unit}.md`;
replaceFile(item, fs.readFileSync(item, 'utf8').replace('status: in progress', 'status: done'));

import fs from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { replaceFile } from '../deliver/files.js';
import { inboxOf, isSample } from './folder.js';
import { artifactOf, jobOf, type Job } from './jobs.js';

const LOOK_EVERY = 150;
/** Slow enough for a person to follow. */
const WORK_TAKES = 700;

async function work(
  root: string,
  id: string,
  { to, writes, replies }: Job,
  say: (line: string) => void,
): Promise<void> {
  fs.renameSync(join(root, inboxOf(to), `${id}.md`), join(root, `dispatch/archive/${id}.md`));
  say(`Picked up ${id}.`);
  await sleep(WORK_TAKES);
  if (writes !== undefined) {
    replaceFile(join(root, artifactOf(id)), writes);
    say(`Wrote ${artifactOf(id)}.`);
  }
  if (replies === undefined) return;
  replaceFile(join(root, `dispatch/outbox/${id}.md`), `${replies}\n`);
  replaceFile(join(root, `dispatch/done/${id}.json`), JSON.stringify({ status: 'done', finishedAt: new Date() }));
  say(`${id} is done: "${replies}"`);
}

/** A scripted agent. It knows nothing of the auditor: it takes briefs from its inbox and leaves files, until stopped. */
export async function runAgent(root: string, name: string, say: (line: string) => void): Promise<never> {
  const inbox = join(root, inboxOf(name));
  for (;;) {
    for (const file of isSample(root) && fs.existsSync(inbox) ? fs.readdirSync(inbox).sort() : []) {
      const id = basename(file, '.md');
      const job = id === file ? undefined : jobOf(id);
      if (job?.to === name) await work(root, id, job, say);
    }
    await sleep(LOOK_EVERY);
  }
}

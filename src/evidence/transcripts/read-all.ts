import { on } from 'node:events';
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Progress } from '../../util/yield.js';
import { packagePath } from '../../util/package.js';
import { jobReader, type ReadJob, type JobReader, type ReadResult, type ReadSettings } from './read-job.js';

/** Below this many bytes, a second thread takes longer to start than it saves. */
const WORKER_THRESHOLD = 64 << 20;
/** The worker is given this many jobs ahead, since the main thread hands them out only between its own files. */
const AHEAD = 3;

function secondThread(settings: ReadSettings): { read: JobReader; end: () => Promise<unknown> } {
  const worker = new Worker(packagePath('dist/evidence/transcripts/worker.js'), {
    workerData: settings,
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  });
  const replies = on(worker, 'message');
  return {
    read: async (job) => {
      worker.postMessage(job);
      return ((await replies.next()).value as [ReadResult])[0];
    },
    end: () => worker.terminate(),
  };
}

/** The results are in the order of the jobs, whichever thread did them. */
export async function readAll(
  jobs: readonly ReadJob[],
  settings: ReadSettings,
  progress?: Progress,
): Promise<ReadResult[]> {
  const unread = jobs.reduce(
    (sum, { source, known }) => sum + (known?.session.isForeign ? 0 : source.size - (known?.offset ?? 0)),
    0,
  );
  const thread = unread > WORKER_THRESHOLD && jobs.length > 1 && availableParallelism() > 1 && secondThread(settings);
  const results: ReadResult[] = [];
  const queue = jobs.entries();
  let done = 0;
  const own = jobReader(settings, () => progress?.('reading', done, jobs.length));
  const work = async (read: JobReader): Promise<void> => {
    for (const [nth, job] of queue) {
      results[nth] = await read(job);
      done++;
      if (thread && read === own) await setImmediate();
    }
  };
  try {
    await Promise.all([own, ...(thread ? Array<JobReader>(AHEAD).fill(thread.read) : [])].map(work));
  } finally {
    if (thread) await thread.end();
  }
  return results;
}

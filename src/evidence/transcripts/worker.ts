// The worker thread for large reads. It answers jobs in order.
import { on } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { jobReader, type ReadJob, type ReadSettings } from './read-job.js';

if (parentPort) {
  const read = jobReader(workerData as ReadSettings);
  for await (const [job] of on(parentPort, 'message')) parentPort.postMessage(await read(job as ReadJob));
}

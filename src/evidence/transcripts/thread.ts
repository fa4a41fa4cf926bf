// The second thread of a long reading. It answers jobs in the order that they came.
import { on } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { readerOn, type Job, type Terms } from './job.js';

if (parentPort) {
  const read = readerOn(workerData as Terms);
  for await (const [job] of on(parentPort, 'message')) parentPort.postMessage(await read(job as Job));
}

// Preloaded into a measured process, it reports the use of CPU and memory at its exit and on SIGUSR2.
const fs = require('node:fs');

function report() {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const usage = {
    cpu: (userCPUTime + systemCPUTime) / 1000,
    peak: maxRSS / 1024,
    rss: process.memoryUsage.rss() / 2 ** 20,
  };
  fs.writeSync(3, `${JSON.stringify(usage)}\n`);
}

if (require('node:worker_threads').isMainThread) process.on('exit', report).on('SIGUSR2', report);

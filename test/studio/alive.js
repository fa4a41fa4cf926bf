import fs from 'node:fs';

export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    // In a container nothing may reap an orphan that has ended.
    return !fs.existsSync('/proc/self/stat') || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

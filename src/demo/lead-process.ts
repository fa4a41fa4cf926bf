// The sample team's lead as a Procfile runs it: `node lead-process.js FOLDER`.
import { resolve } from 'node:path';
import { messageOf } from '../util/errors.js';
import { beginRound } from './folder.js';

const [folder = 'sample-team'] = process.argv.slice(2);

const log = (line: string): void => void process.stdout.write(`${line}\n`);

async function lead(root: string): Promise<void> {
  // The folder is created before the slow imports, so that it exists when the monitor starts.
  const place = { root, home: root };
  const round = beginRound(place);
  const [{ leadRound }, { roundSummary }, { serveSample }, { print }] = await Promise.all([
    import('./lead.js'),
    import('./summary.js'),
    import('./dashboard.js'),
    import('../cli/output.js'),
  ]);
  const dashboard = `The dashboard is at ${await serveSample(place)}`;
  log(dashboard);
  print([
    ...roundSummary(await leadRound(place, round, log), process.cwd()),
    { paragraph: dashboard },
    { paragraph: 'The monitor is still watching. Ctrl-C stops everything.' },
  ]);
}

process.stdout.on('error', () => undefined);
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(0));
// This also keeps it running with nothing to do: a Procfile runner stops the whole team when one process ends.
const parent = process.ppid;
setInterval(() => {
  if (process.ppid !== parent) process.exit(0);
}, 250);

try {
  if (process.env.A7_ROOT) log('A7_ROOT names a real team, so the sample team stays idle.');
  else await lead(resolve(folder));
} catch (error) {
  process.stderr.write(`${messageOf(error)}\n`);
  process.exit(2);
}

// The program behind `a7sus4 demo`, which starts it as a child process and passes its options on.
import fs from 'node:fs';
import os from 'node:os';
import { join, resolve } from 'node:path';
import { placeFrom, type CommonOptions } from '../cli/options.js';
import { print, printJson } from '../cli/output.js';
import { createProgram, runProgram } from '../cli/run-program.js';
import type { Place } from '../config/places.js';
import { invocationFrom } from '../workspace/invocation.js';
import { codeOf, messageOf, Refusal } from '../util/errors.js';
import { shellLine } from '../util/shell-quote.js';
import type { RoundResults } from './lead.js';
import { runRound } from './run-round.js';
import { roundSummary } from './summary.js';

/** The default root is a new temporary folder, not the current folder as for other commands. */
function samplePlace(options: CommonOptions, dir?: string): Place {
  const folder = dir ?? options.root ?? fs.mkdtempSync(join(os.tmpdir(), 'a7sus4-demo-'));
  try {
    // If two different roots were given, neither is created: `placeFrom` refuses them.
    if (!fs.existsSync(folder) && resolve(folder) === resolve(options.root ?? folder))
      fs.mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new Refusal(`${folder} cannot be made (${codeOf(error) ?? messageOf(error)}). Give another folder, or none.`);
  }
  return placeFrom(options, folder);
}

function printResults(place: Place, results: RoundResults, json = false): void {
  if (json) {
    const units = results.units.map(({ unit }) => unit);
    const reports = [results.teamStatus, results.index, results.review, ...results.units.map(({ page }) => page)];
    printJson({ schemaVersion: 1, ...place, units, reports });
    return;
  }
  const { argv } = invocationFrom(process.cwd());
  const init = shellLine([...argv, 'init']);
  const serve = shellLine([...argv, 'serve', place.root, ...(place.home === place.root ? [] : ['--home', place.home])]);
  process.stdout.write('\n');
  print([
    ...roundSummary(results, process.cwd()),
    { paragraph: `The sample team has stopped. Its files stay in ${place.root} until you delete them.` },
    { paragraph: ['To see its dashboard: ', { code: serve }] },
    { paragraph: ['To set up a team of your own: ', { code: `${init} DIR` }] },
  ]);
}

async function demo(dir: string | undefined, options: CommonOptions): Promise<void> {
  const place = samplePlace(options, dir);
  const interrupted = new AbortController();
  const interrupt = (signal: NodeJS.Signals): void => interrupted.abort(128 + os.constants.signals[signal]);
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  // The channel to the parent closes when the parent is killed.
  process.on('disconnect', () => interrupt('SIGTERM'));
  if (process.send && !process.connected) interrupt('SIGTERM');
  process.channel?.unref();

  const log = (who: string, line: string): void => {
    if (!options.json) print([{ paragraph: [{ text: `${who.padEnd(6)} | `, tone: 'faint' }, line] }]);
  };
  try {
    printResults(place, await runRound(place, log, interrupted.signal), options.json);
  } catch (error) {
    if (!interrupted.signal.aborted) throw error;
    process.exitCode = Number(interrupted.signal.reason);
  }
}

await runProgram(
  createProgram('a7sus4').argument('[dir]').option('--root <dir>').option('--home <dir>').option('--json').action(demo),
  '. Run `a7sus4 doctor` to look for the cause; A7_DEBUG=1 shows where it happened.',
);

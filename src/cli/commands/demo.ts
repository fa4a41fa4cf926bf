import fs from 'node:fs';
import os from 'node:os';
import { join, resolve } from 'node:path';
import type { Place } from '../../config/places.js';
import { runRound } from '../../demo/run-round.js';
import { roundSummary } from '../../demo/summary.js';
import { codeOf, messageOf, Refusal } from '../../util/errors.js';
import { shellLine } from '../../util/shell-quote.js';
import { invocationFrom } from '../../features/setup/invocation.js';
import { placeOf, type CommonOptions } from '../options.js';
import { print, printJson } from '../output.js';

/** Unlike every other command, it never takes the current folder for its root unasked. */
function samplePlace(options: CommonOptions, dir?: string): Place {
  const folder = dir ?? options.root ?? fs.mkdtempSync(join(os.tmpdir(), 'a7sus4-demo-'));
  try {
    // Two different roots are refused below, and neither is made first.
    if (!fs.existsSync(folder) && resolve(folder) === resolve(options.root ?? folder))
      fs.mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new Refusal(`${folder} cannot be made (${codeOf(error) ?? messageOf(error)}). Give another folder, or none.`);
  }
  return placeOf(options, folder);
}

export async function run(options: CommonOptions, dir?: string): Promise<number> {
  const place = samplePlace(options, dir);
  const interrupted = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.on(signal, () => interrupted.abort(128 + os.constants.signals[signal]));
  const log = (who: string, line: string): void => {
    if (!options.json) print([{ paragraph: [{ text: `${who.padEnd(6)} | `, tone: 'faint' }, line] }]);
  };

  try {
    const results = await runRound(place, log, interrupted.signal);
    if (options.json) {
      const units = results.units.map(({ unit }) => unit);
      const reports = [results.teamStatus, results.index, ...results.units.map(({ page }) => page)];
      printJson({ schemaVersion: 1, ...place, units, reports });
      return 0;
    }
    const init = shellLine([...invocationFrom(process.cwd()).argv, 'init']);
    process.stdout.write('\n');
    print([
      ...roundSummary(results, process.cwd()),
      { paragraph: `The sample team has stopped. Its files stay in ${place.root} until you delete them.` },
      { paragraph: ['To set up a team of your own: ', { code: `${init} DIR` }] },
    ]);
    return 0;
  } catch (error) {
    if (interrupted.signal.aborted) return Number(interrupted.signal.reason);
    throw error;
  }
}

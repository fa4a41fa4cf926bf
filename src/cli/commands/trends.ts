import { Refusal } from '../../util/errors.js';
import { timeOption, withApp, type CommonOptions } from '../options.js';
import { printResult } from '../output.js';

const WIDEST = 81;

export async function run(
  options: CommonOptions & { now?: string; agent?: string; wave?: string },
  dir?: string,
): Promise<number> {
  const { agent, wave } = options;
  if (agent !== undefined && wave !== undefined) throw new Refusal('Give --agent or --wave, not both.');
  const now = timeOption('--now', options.now);
  const width = Math.min(Number(process.env.COLUMNS) || process.stdout.columns || WIDEST, WIDEST);
  printResult(await withApp(options, dir, (app) => app.trends({ now, agent, wave, width })), options);
  return 0;
}

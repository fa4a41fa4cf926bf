import { Refusal } from '../../util/errors.js';
import { withApp, type CommonOptions } from '../options.js';
import { printJson } from '../output.js';

export async function run(options: CommonOptions & { format?: 'jsonl' | 'csv' }, dir?: string): Promise<number> {
  if (options.json && options.format) throw new Refusal('--json and --format both choose the format. Give one.');
  const exported = await withApp(options, dir, (app) =>
    app.export(options.json ? 'json' : (options.format ?? 'jsonl')),
  );
  if (typeof exported === 'string') process.stdout.write(exported);
  else printJson(exported);
  return 0;
}

import { withApp, type CommonOptions } from '../options.js';
import { printResult } from '../output.js';

export async function run(options: CommonOptions, dir?: string): Promise<number> {
  const result = await withApp(options, dir, (app) => app.doctor());
  printResult(result, options);
  return Number(!result.json.ok);
}

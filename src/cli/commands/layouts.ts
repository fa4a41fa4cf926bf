import { parse } from 'yaml';
import { Refusal } from '../../util/errors.js';
import { count } from '../../util/words.js';
import { withApp, type CommonOptions } from '../options.js';
import { print, printJson } from '../output.js';

const HINT =
  'To start your own from one of these: `a7sus4 layouts dispatch`, or another name. From the files here: `a7sus4 layouts --draft`';

export async function run(options: CommonOptions & { draft?: boolean }, name?: string): Promise<number> {
  if (name !== undefined && options.draft) throw new Refusal('Give a name or --draft, not both.');
  if (name !== undefined || options.draft) {
    const yaml = await withApp(options, undefined, (app) => app.layoutText(name));
    if (options.json) printJson(parse(yaml));
    else process.stdout.write(yaml);
    return 0;
  }
  const layouts = await withApp(options, undefined, (app) => app.layouts());
  const rows = layouts.map((one) => [one.name, one.units > 0 ? count(one.units, 'unit') : '', one.description]);
  if (options.json) printJson({ layouts });
  else print([{ columns: ['layout', 'here', 'what it is'], rows }, { paragraph: { text: HINT, tone: 'faint' } }]);
  return 0;
}

import fs from 'node:fs';
import { parse, stringify } from 'yaml';
import { Refusal } from '../../util/errors.js';
import { groupBy } from '../../util/collections.js';
import { count } from '../../util/words.js';
import { loadConfig } from '../../config/load.js';
import { BUILT_IN, builtInFile } from '../../workspace/layouts.js';
import { draftConfig } from '../../workspace/no-layout.js';
import { Workspace } from '../../workspace/workspace.js';
import { placeFrom, type CommonOptions } from '../options.js';
import { print, printJson } from '../output.js';

function printYaml(yaml: string, json = false): number {
  if (json) printJson(parse(yaml));
  else process.stdout.write(yaml);
  return 0;
}

export async function run(options: CommonOptions & { draft?: boolean }, name?: string): Promise<number> {
  if (name !== undefined && options.draft) throw new Refusal('Give a name or --draft, not both.');
  const place = placeFrom(options);
  if (name !== undefined && BUILT_IN.includes(name.toLowerCase()))
    return printYaml(fs.readFileSync(builtInFile(name), 'utf8'), options.json);

  const config = loadConfig(place);
  const own = (config.layouts ?? []).filter(
    (entry) => typeof entry !== 'string' || !BUILT_IN.includes(entry.toLowerCase()),
  );
  const ownNames =
    own.length > 0 ? new Workspace(place, { ...config, layouts: own }).chosen.layouts.map((layout) => layout.name) : [];
  const workspace = new Workspace(place, {
    ...config,
    layouts: [...own, ...BUILT_IN.filter((one) => !ownNames.includes(one))],
  });
  if (options.draft) return printYaml(draftConfig(workspace.disk).yaml, options.json);
  if (name !== undefined) {
    const spec = workspace.chosen.layouts.find((layout) => layout.name === name)?.spec;
    return printYaml(spec ? stringify(spec, { lineWidth: 0 }) : builtInFile(name), options.json);
  }

  await workspace.refresh({ scan: 'all' });
  const units = groupBy(workspace.units.all(), ({ layout }) => layout);
  const layouts = workspace.chosen.layouts.map(({ name, description = '' }) => ({
    name,
    description,
    builtIn: !ownNames.includes(name),
    units: units.get(name)?.length ?? 0,
  }));
  if (options.json) printJson({ layouts });
  else {
    print([
      {
        columns: ['layout', 'here', 'what it is'],
        rows: layouts.map((one) => [one.name, one.units > 0 ? count(one.units, 'unit') : '', one.description]),
      },
      {
        paragraph: {
          text: 'To start your own from one of these: a7sus4 layouts NAME. From the files here: a7sus4 layouts --draft',
          tone: 'faint',
        },
      },
    ]);
  }
  return 0;
}

import fs from 'node:fs';
import { stringify } from 'yaml';
import { loadConfig } from '../config/load.js';
import { BUILT_IN, builtInFile } from '../workspace/layouts.js';
import { draftConfig } from '../workspace/no-layout.js';
import { Workspace } from '../workspace/workspace.js';
import type { AppContext } from './context.js';

const isBuiltIn = (name: unknown): boolean => typeof name === 'string' && BUILT_IN.includes(name.toLowerCase());

/** A workspace with the team's own layouts, and every built-in one that they do not replace. */
function withEveryLayout({ place }: AppContext): { workspace: Workspace; ownNames: string[] } {
  const config = loadConfig(place);
  const own = (config.layouts ?? []).filter((entry) => !isBuiltIn(entry));
  const ownNames =
    own.length > 0 ? new Workspace(place, { ...config, layouts: own }).chosen.layouts.map(({ name }) => name) : [];
  const layouts = [...own, ...BUILT_IN.filter((one) => !ownNames.includes(one))];
  return { workspace: new Workspace(place, { ...config, layouts }), ownNames };
}

/** One layout as YAML or, with no name, a configuration guessed from the files in the root. */
export function layoutText(context: AppContext, name?: string): string {
  if (name === undefined) return draftConfig(withEveryLayout(context).workspace.disk).yaml;
  const own = isBuiltIn(name)
    ? undefined
    : withEveryLayout(context).workspace.chosen.layouts.find((layout) => layout.name === name);
  return own ? stringify(own.spec, { lineWidth: 0 }) : fs.readFileSync(builtInFile(name), 'utf8');
}

/** Every layout, with the number of units that it finds here. */
export async function layouts(
  context: AppContext,
): Promise<{ name: string; description: string; builtIn: boolean; units: number }[]> {
  const { workspace, ownNames } = withEveryLayout(context);
  await workspace.refresh({ scan: 'all' });
  return workspace.chosen.layouts.map(({ name, description = '' }) => ({
    name,
    description,
    builtIn: !ownNames.includes(name),
    units: workspace.units.ofLayout(name).length,
  }));
}

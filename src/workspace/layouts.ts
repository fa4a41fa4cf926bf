import fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Place } from '../config/places.js';
import type { Config } from '../config/schema.js';
import { valueAt } from '../layouts/content.js';
import { compileLayout, withValues, type Layout } from '../layouts/layout.js';
import { alternatives, compilePatterns } from '../layouts/pattern.js';
import { layoutSchema, type LayoutSpec } from '../layouts/schema.js';
import { Refusal } from '../util/errors.js';
import { fold } from '../util/words.js';
import { parseYaml } from '../text/fields.js';
import { findConfig, readSettings } from '../config/load.js';
import type { Disk } from './disk.js';
import { foldersOf } from './listing.js';
import { packagePath } from '../util/package.js';

export const BUILT_IN = [
  'dispatch',
  'council',
  'routed',
  'board',
  'backlog',
  'handoff',
  'agent-folders',
  'spec-kit',
  'gsd',
  'bmad',
  'beads',
  'openspec',
  'kiro',
  'conductor',
  'task-master',
  'ralph',
  'feature-list',
  'superpowers',
];

const noSuchLayout = (name: string): Refusal =>
  new Refusal(
    `There is no layout "${name}". Choose from ${BUILT_IN.join(', ')}, or define it under \`layouts\` in a7sus4.yaml.`,
  );

export function builtInFile(name: string): string {
  if (!BUILT_IN.includes(fold(name))) throw noSuchLayout(name);
  return packagePath(`layouts/${fold(name)}.yaml`);
}

let built: LayoutSpec[] | undefined;

/** The build has read and checked their files, which takes longer than a small audit. */
function builtIn(name: string): LayoutSpec {
  built ??= JSON.parse(fs.readFileSync(packagePath('dist/bin/layouts.json'), 'utf8')) as LayoutSpec[];
  const spec = built.find((one) => one.name === fold(name));
  if (!spec) throw noSuchLayout(name);
  return spec;
}

export interface ChosenLayouts {
  layouts: Layout[];
  /** They are the built-in ones, to be used only where they fit. */
  detecting: boolean;
  /** One was singled out, so the team may have units in others. */
  partial: boolean;
  /** The files that they were made from, or that would change them. */
  sources: string[];
}

/** The layouts named on the command line, else those configured, else all the built-in ones. */
export function chooseLayouts(place: Place, config: Config, disk: Disk, only?: string): ChosenLayouts {
  const sources: string[] = [];
  const specOf = (entry: string | LayoutSpec, from: string): LayoutSpec => {
    if (typeof entry !== 'string') return entry;
    if (!/\.ya?ml$/i.test(entry)) return builtIn(entry);
    sources.push(resolve(from, entry));
    return readSettings(resolve(from, entry), layoutSchema);
  };
  const configured = (config.layouts ?? []).map((entry) => specOf(entry, dirname(findConfig(place) ?? '')));
  const detecting = only === undefined && configured.length === 0;
  const specs =
    only === undefined
      ? detecting
        ? BUILT_IN.map((name) => specOf(name, ''))
        : configured
      : [configured.find(({ name }) => fold(name) === fold(only)) ?? specOf(only, '')];

  const twice = specs.find(({ name }, index) => specs.findIndex((other) => other.name === name) < index);
  if (twice) throw new Refusal(`Two layouts are named "${twice.name}". Rename or remove one in a7sus4.yaml.`);
  return {
    layouts: specs.map((spec) => compileLayout(spec, readValues(spec, disk, sources))),
    detecting,
    partial: only !== undefined,
    sources,
  };
}

function readValues(spec: LayoutSpec, disk: Disk, sources: string[]): Record<string, string> {
  const values: Record<string, string> = {};
  for (const [name, { file, key, default: fallback }] of Object.entries(spec.values)) {
    const paths = file.flatMap((path) => alternatives(withValues(path, values)));
    sources.push(...paths.map((path) => disk.absolute(path)));
    const found = paths
      .map((path) => [valueAt(readFields(disk, path), key)].flat().at(-1))
      .find((value) => typeof value === 'string' && value !== '');
    values[name] = typeof found === 'string' ? found.replace(/\/+$/, '') : fallback;
  }
  return values;
}

/** A settings file that cannot be read gives no value, as it gives none to the tool that it belongs to. */
function readFields(disk: Disk, path: string): unknown {
  const entry = disk.locate(path);
  const parsed = parseYaml((entry.kind === 'file' && disk.readSmall(entry)?.text) || '');
  return parsed.ok ? parsed.fields : {};
}

/** The folders that are there, of those that show a layout to be in use. */
export const detectedFolders = ({ detect }: Layout, disk: Disk): string[] =>
  detect.flatMap((folder) => compilePatterns(`${folder}/*`)).flatMap((pattern) => foldersOf(disk, pattern));

export const hasItsFolders = (layout: Layout, disk: Disk): boolean => detectedFolders(layout, disk).length > 0;

/** The built-in layouts that the configuration neither names nor replaces with one of the same name. */
export function builtInsLeftOut({ layouts, partial }: ChosenLayouts, disk: Disk): Layout[] {
  const names = partial ? [] : BUILT_IN.filter((name) => !layouts.some((layout) => fold(layout.name) === name));
  return names.map((name) => builtIn(name)).map((spec) => compileLayout(spec, readValues(spec, disk, [])));
}

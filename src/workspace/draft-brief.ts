import fs from 'node:fs';
import { basename, dirname, parse } from 'node:path';
import { assemble } from '../layouts/assemble.js';
import { readDocuments } from '../layouts/document.js';
import { matchPath } from '../layouts/layout.js';
import { capturesIn } from '../layouts/pattern.js';
import { Refusal } from '../util/errors.js';
import type { Unit } from '../model/unit.js';
import { Disk } from './disk.js';
import type { Workspace } from './workspace.js';

/** A brief that has not been dispatched, read as it will be once it is, in the first layout that the team uses. */
export function draftUnit(workspace: Workspace, file: string): Unit {
  const real = fs.realpathSync(file);
  const path = workspace.disk.relative(real);
  const disk = new Disk(dirname(real));
  const entry = disk.look(basename(real));
  const source = entry.kind === 'file' ? disk.readSmall(entry) : undefined;
  const layouts = [...workspace.layouts(), ...workspace.chosen.layouts];
  const [layout] = layouts;
  const rule = layout?.rules.find(({ role }) => role === 'brief');
  if (entry.kind !== 'file' || !source || !layout || !rule)
    throw new Refusal(`${file} is not a file that can be read. Give the path of a brief.`);

  const captures = Object.fromEntries(capturesIn(layout.id).map((name) => [name, parse(real).name]));
  const inPlace = layouts.flatMap((one) => matchPath(one, path)).find((match) => match.rule.role === 'brief');
  const match = inPlace ?? {
    layout,
    rule: { ...rule, where: undefined, status: undefined, tasks: undefined, archived: false },
    captures,
  };
  const [brief] = readDocuments(match, { path, time: entry.mtime, size: entry.size }, source);
  if (!brief)
    throw new Refusal(
      `${file} is no brief in the ${match.layout.name} layout. \`a7sus4 layouts ${match.layout.name}\` shows what one needs.`,
    );
  return assemble(match.layout, { key: path, briefs: [brief], companions: [], ownKeys: brief.keys });
}

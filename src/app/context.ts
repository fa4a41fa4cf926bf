import fs from 'node:fs';
import { resolve } from 'node:path';
import type { Place } from '../config/places.js';
import type { Block } from '../report/blocks.js';
import { Refusal } from '../util/errors.js';
import type { Progress } from '../util/yield.js';

export interface OpenOptions {
  /** Where the auditor keeps its record. Default: the root. */
  home?: string;
  /** Use only this layout, by its name or its file. */
  layout?: string;
  /** The root's counterpart in the linked worktree that is asking, for the gate. */
  worktree?: string;
  progress?: Progress;
  /** Called with each problem that does not stop the operation. */
  warn?: (message: string) => void;
}

/** What every operation is given first. */
export interface AppContext extends Omit<OpenOptions, 'home'> {
  place: Place;
}

export const realPath = (path: string): string => (fs.existsSync(path) ? fs.realpathSync(path) : resolve(path));

export function placeOf(root = '.', home = root): Place {
  const place = { root: realPath(root), home: realPath(home) };
  if (!fs.statSync(place.root, { throwIfNoEntry: false })?.isDirectory())
    throw new Refusal(`There is no folder ${place.root}. Give the folder that holds the team's files.`);
  if (fs.statSync(place.home, { throwIfNoEntry: false })?.isFile())
    throw new Refusal(`${place.home} is a file. Give a folder as --home.`);
  return place;
}

/** A result, as data and as a page for people. */
export interface Printable<Json = unknown> {
  json: Json;
  blocks: Block[];
}

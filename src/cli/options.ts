import fs from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { Place } from '../config/places.js';
import { Refusal } from '../util/errors.js';

export interface CommonOptions {
  root?: string;
  home?: string;
  json?: boolean;
}

/** A command: given its options and arguments, it returns its exit code. */
export type Run<Options> = (options: Options, ...args: string[]) => number | Promise<number>;

/** Declares a command, whose code is loaded only when it runs. One that `reports` takes `--json`. */
export type Declare = (
  usage: string,
  summary: string,
  load: () => Promise<{ run: Run<never> }>,
  options?: { reports?: boolean },
) => Command;

const real = (path: string): string => (fs.existsSync(path) ? fs.realpathSync(path) : resolve(path));

export function placeOf({ root, home }: CommonOptions, dir?: string): Place {
  if (dir !== undefined && root !== undefined && real(dir) !== real(root)) {
    throw new Refusal(`Two roots were given, ${dir} and ${root}. Give one.`);
  }
  const folder = real(dir ?? root ?? '.');
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Refusal(`There is no folder ${folder}. Give the folder that holds the team's files.`);
  }
  const place = { root: folder, home: real(home ?? folder) };
  if (fs.statSync(place.home, { throwIfNoEntry: false })?.isFile())
    throw new Refusal(`${place.home} is a file. Give a folder as --home.`);
  return place;
}

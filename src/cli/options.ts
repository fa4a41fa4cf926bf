import { placeOf, realPath } from '../app/context.js';
import { findRoot } from '../app/find-root.js';
import { open, type App } from '../app/open.js';
import type { Place } from '../config/places.js';
import { parseTime } from '../text/time/instant.js';
import { sinceTime } from '../text/time/since.js';
import { Refusal } from '../util/errors.js';
import type { Progress } from '../util/yield.js';
import { warn, withProgress } from './output.js';

export interface CommonOptions {
  root?: string;
  home?: string;
  json?: boolean;
}

/** The root: given as an argument or with --root, or else found. A layout of the user's own may fit any folder. */
export function rootOf({ root, home, layout }: CommonOptions & { layout?: string }, dir?: string): string {
  if (dir !== undefined && root !== undefined && realPath(dir) !== realPath(root))
    throw new Refusal(`Two roots were given, ${dir} and ${root}. Give one.`);
  return dir ?? root ?? (/\.ya?ml$/i.test(layout ?? '') ? '.' : findRoot(home));
}

export const placeFrom = (options: CommonOptions, dir?: string): Place => placeOf(rootOf(options, dir), options.home);

const MANY_FILES = 20_000;

/** V8 would let the heap grow to several times its use between collections. The more files, the less it may. */
function limitHeapGrowth(files: number): void {
  const percent = Math.max(12, Math.round(1_000_000 / files));
  process.getBuiltinModule('node:v8').setFlagsFromString(`--heap-growing-percent=${percent}`);
}

/** Runs `work` on the team that the options name, showing its progress if it takes long. */
export const withApp = <Result>(
  options: CommonOptions & { layout?: string },
  dir: string | undefined,
  work: (app: App) => Promise<Result>,
): Promise<Result> =>
  withProgress((show) => {
    const progress: Progress = (stage, done, total) => {
      if (total > MANY_FILES) limitHeapGrowth(total);
      show(stage, done, total);
    };
    return work(open(rootOf(options, dir), { home: options.home, layout: options.layout, progress, warn }));
  });

/** The time given with a flag, or the present. */
export function timeOption(flag: string, written: string | undefined): number {
  if (written === undefined) return Date.now();
  const parsed = parseTime(written, 'local');
  if (!parsed.ok) throw new Refusal(`${flag}: ${parsed.cause}.`);
  return parsed.at;
}

export const sinceOption = (written: string, now: number): number => sinceTime('--since', written, now);

export function countOption(flag: string, written: string): number {
  if (!/^[1-9]\d*$/.test(written))
    throw new Refusal(`${flag}: "${written}" is not a count. Give a whole number from 1.`);
  return Number(written);
}

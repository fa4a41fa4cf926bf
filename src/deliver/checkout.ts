// The auditor's pages change while the team works, and git refuses to pull or switch over a changed file that it tracks.
import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { DEFAULT_CHANNELS } from '../config/schema.js';
import { isInRepository } from '../evidence/git/repository.js';
import { runGit } from '../evidence/git/run.js';
import { replaceFile } from '../util/files.js';
import { MINUTE } from '../util/time.js';
import type { Channel, Channels } from './channels.js';

const HEADER = '# A7sus4 keeps its reports out of git. To commit them, empty this file.';

/** Whether git tracks this file, or any file in this folder. */
async function askGit(path: string): Promise<boolean> {
  if (!fs.existsSync(dirname(path))) return false;
  const real = fs.existsSync(path) ? fs.realpathSync(path) : path;
  if (!isInRepository(dirname(real))) return false;
  return Boolean((await runGit(dirname(real), ['--literal-pathspecs', 'ls-files', '--', basename(real)]))?.length);
}

/** Keeps the pages out of git's way, where they lie in a checkout. */
export class Checkout {
  readonly #tracked = new Map<string, { minute: number; isTracked: boolean }>();

  constructor(private readonly channels: Channels) {}

  /** Makes git ignore a channel's pages, unless the user chose their path or has committed them. */
  async ignore(channel: Channel, now: number): Promise<void> {
    const { channels } = this;
    if (channels.paths[channel] !== DEFAULT_CHANNELS[channel]) return;
    const path = channels.path(channel);
    // The team's own files may lie beside the status page.
    const [folder, rules] =
      channel === 'teamStatus' ? [dirname(path), ['/.gitignore', `/${basename(path)}`, '/.*.a7tmp']] : [path, ['*']];
    const file = join(folder, '.gitignore');
    if (fs.existsSync(file) || !isInRepository(channels.place.home) || (await this.#tracks(path, now))) return;
    channels.assertHome();
    replaceFile(file, `${[HEADER, ...rules].join('\n')}\n`);
  }

  /** Those of the status page and the status block's file that git tracks. */
  async trackedStatusFiles(now: number): Promise<string[]> {
    const tracked: string[] = [];
    for (const file of [this.channels.path('teamStatus'), this.channels.blockFile])
      if (file !== undefined && (await this.#tracks(file, now))) tracked.push(file);
    return tracked;
  }

  /** Git is asked once a minute, which is as often as the time on the status page moves. */
  async #tracks(path: string, now: number): Promise<boolean> {
    const minute = Math.floor(now / MINUTE);
    let known = this.#tracked.get(path);
    if (known?.minute !== minute) this.#tracked.set(path, (known = { minute, isTracked: await askGit(path) }));
    return known.isTracked;
  }
}

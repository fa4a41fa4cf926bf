import fs from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { statePath, type Place } from '../config/places.js';
import { DEFAULT_CHANNELS, type Config } from '../config/schema.js';
import type { Alert } from '../model/problem.js';
import type { Assessment } from '../model/report.js';
import type { Block } from '../report/blocks.js';
import { withCommands } from '../report/commands.js';
import { toMarkdown } from '../report/markdown.js';
import { statusPage, type Linker } from '../report/pages.js';
import { readIfThere, replaceFile } from '../util/files.js';
import { commandTemplateOf } from '../workspace/command-template.js';
import { writeBlock } from './status-block.js';

export type Channel = keyof typeof DEFAULT_CHANNELS;

const SIGNATURE = '<!-- Written by A7sus4, which replaces this page when it changes. -->';

/** Writes a page if it has changed. At a path the user chose, it never overwrites a file of theirs. */
function writePage(file: string, markdown: string, { chosenByUser = false } = {}): void {
  const [text, old] = [`${markdown}\n${SIGNATURE}\n`, readIfThere(file)];
  if (text === old) return;
  if (chosenByUser && old?.trim() && !old.includes(SIGNATURE)) {
    throw new Error(
      `${file} is not the auditor's page, so it is left alone; choose another path, or use channels.statusBlock`,
    );
  }
  replaceFile(file, text);
}

/** Writes the auditor's pages to the configured paths. */
export class Channels {
  constructor(
    readonly place: Place,
    readonly paths: Config['channels'],
  ) {}

  path(channel: Channel, name = ''): string {
    return resolve(this.place.home, this.paths[channel], name);
  }

  /** The team's file that holds the status block, if there is one. */
  get blockFile(): string | undefined {
    return this.paths.statusBlock === undefined ? undefined : resolve(this.place.root, this.paths.statusBlock);
  }

  /** Returns the page's path. */
  write(channel: Channel, name: string, page: (link: Linker) => Block[], note = ''): string {
    const file = this.path(channel, name);
    this.assertHome();
    writePage(file, this.#markdown(page(this.#linkFrom(file))) + (note && `\n${note}`), {
      chosenByUser: this.paths[channel] !== DEFAULT_CHANNELS[channel],
    });
    return file;
  }

  /** Throws if the home is gone or unmounted. A page written there would pass for the team's folder. */
  assertHome(): void {
    if (!fs.existsSync(statePath(this.place))) throw new Error(`there is no folder ${statePath(this.place)}`);
  }

  /**
   * Needs no store, so that the auditor can still say that its store has failed. The files that git tracks get no time
   * of the last check, which would change them every minute.
   */
  writeStatus(
    open: readonly Alert[],
    checkedAt: number,
    { latest, tracked = [] }: { latest?: readonly Assessment[]; tracked?: readonly string[] } = {},
  ): string {
    const pageFor = (file: string, level: 1 | 2): Block[] =>
      statusPage(open, checkedAt, this.#linkFrom(file), level, { latest, showsTime: !tracked.includes(file) });
    const page = this.write('teamStatus', '', () => pageFor(this.path('teamStatus'), 1));
    if (this.blockFile !== undefined) writeBlock(this.blockFile, this.#markdown(pageFor(this.blockFile, 2)));
    return page;
  }

  /** The commands on a page are to be run in the root. */
  #markdown(blocks: Block[]): string {
    return toMarkdown(withCommands(blocks, () => commandTemplateOf(this.place, this.place.root)));
  }

  #linkFrom(file: string): Linker {
    return (page) => relative(dirname(file), this.path('history', page)).split(sep).join('/');
  }
}

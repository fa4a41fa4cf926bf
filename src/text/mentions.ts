import { posix } from 'node:path';
import picomatch from 'picomatch';
import { fold } from '../util/words.js';

const MOST_WILDCARDS = 4;

/** The scratch files and folders that briefs name. */
export class Mentions {
  readonly #names = new Set<string>();
  readonly #globs = new Map<string, (path: string) => boolean>();

  read(brief: string): void {
    const text = fold(brief).replaceAll('\\', '/').replaceAll('%20', ' ');
    for (const [word] of text.matchAll(/[\w.-]+/g)) if (word.includes('.')) this.#names.add(word.replace(/\.+$/, ''));
    // A name may hold spaces, and Chinese or Japanese runs straight on after it, so every possible end is kept.
    for (const [, rest = ''] of text.matchAll(/scratch\/(?=([^\n]{1,200}))/g)) {
      for (const { index } of rest.matchAll(/(?<=[^/])(?=$|[^\w./-]|[./]+(?![\w./*-]))/g))
        this.#names.add(`scratch/${rest.slice(0, index)}`);
      const glob = `scratch/${/^[\w./*-]*[\w*]/.exec(rest)?.[0] ?? ''}`;
      const wildcards = glob.split('*').length - 1;
      if (wildcards > 0 && wildcards <= MOST_WILDCARDS && !this.#globs.has(glob))
        this.#globs.set(glob, picomatch(glob));
    }
  }

  has(file: string): boolean {
    const path = fold(file);
    for (let part = path; part.includes('/'); part = posix.dirname(part)) if (this.#names.has(part)) return true;
    return this.#names.has(posix.basename(path)) || [...this.#globs.values()].some((matches) => matches(path));
  }
}

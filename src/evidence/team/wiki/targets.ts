import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { fold } from '../../../util/words.js';
import type { Disk } from '../../../workspace/disk.js';
import { isAuditors } from '../files.js';

/** Whether a relative link is broken however it is read: from its page, from any of `bases`, or from the root. */
export function leadsNowhere(disk: Disk, page: string, target: string, bases: string[] = []): boolean {
  const bare = unescape(target.replace(/[#?].*/s, '')).replaceAll('\\', '/');
  const spellings = new Set([
    bare,
    `${bare}.md`,
    bare.replace(/\.html?$/, '.md'),
    bare.replace(/:\d+([:-]\d+)?$/, ''),
    target,
  ]);
  const isAbsent = (path: string): boolean => !isAuditors(disk, path) && disk.locate(path).kind === 'absent';
  const from = (base: string): string[] => Array.from(spellings, (one) => posix.join(base, one).replace(/\/$/, ''));
  const elsewhere = [...bases, ''].flatMap(from).filter((path) => !path.startsWith('..'));
  // What lies outside the root is not looked at, and so is never absent.
  return from(posix.dirname(page)).every(isAbsent) && elsewhere.every(isAbsent);
}

const plain = (name: string): string =>
  fold(name.trim())
    .replace(/\.(md|markdown|mdx)$/, '')
    .replace(/[\s_-]+/g, '-');

/** The names that a `[[link]]` may use. */
export class PageNames {
  readonly #names = new Set<string>();

  addTitle(title: string): void {
    this.#names.add(plain(title));
  }

  /** A file is known by every ending of its path, and so is each folder that holds it. */
  addFile(path: string): void {
    const segments = plain(path).split('/');
    for (let end = segments.length; end > 0; end--)
      for (let start = 0; start < end; start++) this.#names.add(segments.slice(start, end).join('/'));
  }

  /** Wikis differ on which side of `|` is the page, so either will do. */
  has(link: string): boolean {
    return link
      .split('|')
      .flatMap((side) => [side, side.replace(/[#^].*/, '')])
      .some((name) => name === '' || this.#names.has(plain(name.replace(/^(\.{0,2}\/)+|\/$/g, ''))));
  }
}

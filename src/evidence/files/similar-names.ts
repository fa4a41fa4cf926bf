import { posix } from 'node:path';
import { fold } from '../../util/words.js';

/** Extensions between which a project chooses once, often after its tasks were written. */
const FAMILIES = ['ts tsx js jsx mjs cjs mts cts', 'css scss sass less', 'yaml yml', 'java kt', 'cpp cc cxx', 'h hpp'];
const FAMILY_OF = new Map(FAMILIES.flatMap((family) => family.split(' ').map((extension) => [extension, family])));
/** These take their meaning from their folder. */
const NAMELESS = /^(?:index|page|route|layout|main|mod|init|\+page|\+server)$/;
/** Folders that say nothing of what is in them. */
const NEUTRAL = /^(?:\.|src|source|lib|public|static|\(.*\))$/;

interface Name {
  /** Its words, whatever their case style, with the kind of file. */
  key: string;
  words: string[];
  folders: string[];
}

const wordsIn = (name: string): string[] =>
  fold(name.replace(/([a-z\d])([A-Z])/g, '$1 $2'))
    .split(/[\s._-]+/)
    .filter(Boolean)
    .map((word) => word.replace(/(?<=\w{3})s$/, '').replace(/^spec$/, 'test'));

function nameOf(path: string): Name {
  const { dir, name, ext } = posix.parse(path);
  const folders = dir.split('/').filter((folder) => folder !== '' && !NEUTRAL.test(folder));
  // `Button/index.tsx` is `Button.tsx`, and a migration's number is given when it is made.
  const own = (name === 'index' ? folders.pop() : undefined) ?? name.replace(/^\d{3,}[_-](?=\p{L}+[_A-Z-])/u, '');
  const words = wordsIn(own);
  const isTest = words.includes('test');
  const subject = words.filter((word) => word !== 'test');
  const extension = fold(ext.slice(1));
  const key = `${subject.join('')} ${isTest ? 'test' : ''} ${FAMILY_OF.get(extension) ?? extension}`;
  return { key, words: subject, folders: folders.map((folder) => wordsIn(folder).join('')) };
}

/** Files with one key may be the same piece of code. */
export const similarityKey = (path: string): string => nameOf(path).key;

/** The same name in the same folder, but for a folder's spelling: `context/a.ts` and `contexts/a.ts`. */
export const isRespelled = (asked: string, found: string): boolean =>
  posix.basename(asked) === posix.basename(found) &&
  nameOf(asked).folders.join('/') === nameOf(found).folders.join('/');

function isWithin(few: string[], many: string[]): boolean {
  let matched = 0;
  for (const folder of many) if (folder === few[matched]) matched++;
  return matched === few.length;
}

/** Whether `found`, which has the same key, is `asked` in another place: `models/user.py` is not `schemas/user.py`. */
export function isSimilar(asked: string, found: string): boolean {
  const [one, other] = [nameOf(asked), nameOf(found)];
  if (one.words.length > 1) return true;
  const isSameFolder = one.folders.at(-1) === other.folders.at(-1);
  if (NAMELESS.test(one.words[0] ?? '') && !isSameFolder) return false;
  return isWithin(one.folders, other.folders) || (isSameFolder && isWithin(other.folders, one.folders));
}

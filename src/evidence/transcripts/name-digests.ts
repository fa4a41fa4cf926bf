import { hash } from 'node:crypto';
import type { Unit } from '../../model/unit.js';
import { fold } from '../../util/words.js';

// A launch is matched to a unit by the names in its prompt and the files it opened. Only digests of names are stored.

const PROMPT_SEARCHED = 20_000;
const WORD = /[\w./\\-]+|[\p{L}\p{N}_.-]{1,80}\.md\b/gu;
const DOCUMENT = /\.(?:md|markdown|txt|json|ya?ml)$/i;

export const nameDigest = (name: string): string => hash('sha1', fold(name), 'base64url').slice(0, 10);

const lastParts = (path: string, many: number): string => path.split(/[/\\]/).slice(-many).join('/');

/** Digests of a file's name alone and with its folder, for layouts in which all briefs share one file name. */
export function namesOfFile(path: string): string[] {
  if (!DOCUMENT.test(path)) return [];
  const stem = path.replace(DOCUMENT, '');
  return [...new Set([lastParts(stem, 1), lastParts(stem, 2)])].map(nameDigest);
}

/** Digests of the words in a prompt that could be a unit's id or brief. Plain words and small numbers are skipped. */
export function namesInPrompt(prompt: string): string[] {
  const words = new Set(prompt.slice(0, PROMPT_SEARCHED).match(WORD));
  return [...words].flatMap((found) => {
    const word = found.slice(0, 300).replace(/^[.-]+|[./-]+$/g, '');
    if (DOCUMENT.test(word)) return namesOfFile(word);
    return /[\d_-]/.test(word) && !/^[1-9]?\d$/.test(word) ? [nameDigest(word)] : [];
  });
}

export function namesOfUnit({ id, brief, folder }: Unit): string[] {
  const ofBrief = namesOfFile(brief.path);
  // A brief with a line number shares its file with others, so the file name does not identify it.
  return [nameDigest(id), ...(brief.line === undefined ? ofBrief.slice(folder === undefined ? 0 : -1) : [])];
}

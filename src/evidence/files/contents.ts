import type { Observation, Present } from '../../model/observation.js';
import { hasDemands } from '../../model/requirements.js';
import type { Deliverable } from '../../model/unit.js';
import { hollowness } from '../../text/hollow.js';
import { NOT_TEXT } from '../../util/file-contents.js';
import { isCode } from '../code/languages.js';

const PROSE_FILE = /\.(md|markdown|txt)$/i;

/** What a file's content makes of it as a deliverable. With no hash it was too large to read, and only its presence counts. */
export function observeContents(
  { intent, shape }: Deliverable,
  { path, time, size, location, unchangedSince }: Omit<Present, 'kind'>,
  { hash, text }: { hash?: string; text?: string },
): Observation {
  if (intent === 'label' || hash === undefined) return { kind: 'present', path, time, size, location };
  if (text === undefined && PROSE_FILE.test(path)) return { kind: 'unreadable', path, cause: NOT_TEXT };
  const hollow = text === undefined ? undefined : hollowness(text, path);
  return {
    kind: 'present',
    path,
    time,
    size,
    location,
    hash,
    unchangedSince,
    hollow,
    text: hasDemands(shape) || isCode(path) ? text : undefined,
  };
}

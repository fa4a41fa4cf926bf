import { type ProseReading, noShape } from '../../model/requirements.js';
import { deliverablesOf } from './deliverables.js';
import { walk } from './walk.js';

/**
 * Reads what a brief asks for from its text.
 * `body` has no front matter, and starts on line `firstLine` of its file.
 */
export function readProse(body: string, firstLine = 1): ProseReading {
  const { files, removed, doubts } = deliverablesOf(walk(body, firstLine));
  return { files, reply: noShape(), removed, doubts };
}

import { type ProseReading, noShape } from '../../model/requirements.js';
import { deliverablesOf } from './deliverables.js';
import { bindShapes } from './shapes/bind.js';
import { walk } from './walk.js';

/** Without a file's name, a unit of length or a word for "section", a brief asks for nothing that can be checked. */
const WORTH_READING =
  /[^\s.]\.[a-z]|\.[a-z]{3}|file\b|owners|word|char|line|section|heading|chapter|h2|[\u3000-\uffff]/i;

/**
 * Reads what a brief asks for from its text.
 * `body` has no front matter, and starts on line `firstLine` of its file.
 */
export function readProse(body: string, firstLine = 1): ProseReading {
  if (!WORTH_READING.test(body)) return { files: [], reply: noShape(), removed: [], doubts: [] };
  const passages = walk(body, firstLine);
  const deliverables = deliverablesOf(passages);
  const { reply, doubts } = bindShapes(passages, deliverables);
  return {
    files: deliverables.files,
    reply,
    removed: deliverables.removed,
    doubts: [...deliverables.doubts, ...doubts].sort((one, other) => (one.line ?? 0) - (other.line ?? 0)),
  };
}

import { type ProseReading, noShape } from '../../model/requirements.js';
import { deliverablesOf } from './deliverables.js';
import { unreadSentences, withinLimits } from './limits.js';
import { looksJapanese } from './sentences.js';
import { bindShapes } from './shapes/bind.js';
import { readAsTask } from './task.js';
import { walk } from './walk.js';

/** Without a file's name, a unit of length or a word for "section", a brief asks for nothing that can be checked. */
const WORTH_READING =
  /[^\s.]\.[a-z]|\.[a-z]{3}|file\b|owners|word|char|line|section|heading|chapter|h2|[\u3000-\uffff]/i;

interface ProseOptions {
  /** The agent that the brief is for. */
  agent?: string;
  /** The text is one line of a task list. */
  isTask?: boolean;
}

/** "Dm: create X" is a plain order in a brief to Dm. */
const withoutOwnName = (body: string, agent: string): string =>
  body.replace(
    /^([ \t*-]{0,8})(?:@([\w.-]{1,40})[:,]?|([\w.-]{1,40})[:,])/gm,
    (whole, lead: string, at?: string, name?: string) =>
      (at ?? name)?.toLowerCase() === agent.toLowerCase() ? lead : whole,
  );

/**
 * Reads what a brief asks for from its text.
 * `body` has no front matter, and starts on line `firstLine` of its file.
 */
export function readProse(body: string, firstLine = 1, { agent, isTask }: ProseOptions = {}): ProseReading {
  if (!WORTH_READING.test(body)) return { files: [], reply: noShape(), removed: [], doubts: [] };
  const text = withinLimits(agent ? withoutOwnName(body, agent) : body, firstLine);
  const passages = walk(text.blocks, looksJapanese(body));
  if (isTask) readAsTask(passages);
  const deliverables = deliverablesOf(passages);
  const { reply, doubts } = bindShapes(passages, deliverables);
  return {
    files: deliverables.files,
    reply,
    removed: deliverables.removed,
    doubts: [...text.doubts, ...unreadSentences(passages), ...deliverables.doubts, ...doubts].sort(
      (one, other) => (one.line ?? 0) - (other.line ?? 0),
    ),
  };
}

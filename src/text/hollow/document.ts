import { findFrontMatter } from '../front-matter-block.js';
import { scanLines, type Line } from '../lines.js';
import { ANSWER_LABELS, TEMPLATES, anywhere, wholly } from './cues.js';
import { roleOf, type Role } from './line-role.js';
import { LONGEST_STUB, findSlots, isPlaceholder } from './placeholders.js';
import type { Reason } from './reasons.js';
import { continuesError, isCrash } from './stubs.js';

const TEMPLATE = anywhere(TEMPLATES);
const ANSWER_KEY = wholly(ANSWER_LABELS);

type Tally = Map<Role, number>;

/** Why a Markdown or text file has no content. It stops at the first line that is content. */
export function hollowDocument(text: string): Reason | undefined {
  const block = findFrontMatter(text);
  const body = text.slice(block?.close?.end ?? 0);
  const tally = tallyLines(body);
  if (!tally) return undefined;
  if (block?.close && holdsAnswer(text.slice(block.start, block.close.start))) return undefined;
  if (tally.size > 0) return reasonFor(tally);
  if (!body.trim()) return 'frontMatter';
  return body.includes('<!--') ? 'comments' : 'markup';
}

/** How many lines play each role, or nothing once one of them is content. */
function tallyLines(body: string): Tally | undefined {
  const tally: Tally = new Map();
  const count = (role: Role): unknown => tally.set(role, (tally.get(role) ?? 0) + 1);
  let tableHead = false;
  for (const line of scanLines(body)) {
    // A table's first row is a heading if the line of dashes follows, and content otherwise.
    if (tableHead && line.kind !== 'rule') return undefined;
    if (tableHead) count('heading');
    const role = roleInContext(line, tally);
    tableHead = role === 'content' && line.kind === 'text' && line.text.startsWith('|');
    if (tableHead || role === 'nothing') continue;
    if (role === 'content') return undefined;
    if (role === 'heading' && !tally.has('heading') && TEMPLATE.test(line.text)) return undefined;
    if (role === 'heading' && findSlots(line.text.slice(0, LONGEST_STUB)).length > 0) count('slot');
    count(role);
  }
  return tableHead ? undefined : tally;
}

/** Under a heading, a stack trace is evidence that someone chose to quote; at the top of a file it is a crash. */
function roleInContext(line: Line, tally: Tally): Role {
  if (line.kind === 'text' && tally.has('error') && continuesError(line.text)) return 'error';
  if (line.kind === 'text' && tally.size === 0 && isCrash(line.text)) return 'error';
  return roleOf(line);
}

function reasonFor(tally: Tally): Reason | undefined {
  const count = (role: Role): number => tally.get(role) ?? 0;
  if (count('error') > 0) return 'error';
  if (count('slot') > 0) return 'template';
  if (count('waiting') > 0) return 'waiting';
  if (count('placeholder') > 0) return 'placeholder';
  if (count('under-way') > 0) return undefined;
  if (count('metadata') > 0 && count('heading') <= Math.max(2, count('metadata'))) return undefined;
  // One bold line, alone or under each heading, is an answer; a run of them is an outline.
  if (count('bold') > 0 && count('bold') <= Math.max(1, count('heading'))) return undefined;
  return count('label') > 1 ? 'template' : 'headings';
}

/** A reply may give its whole answer in front matter, as `verdict: approve`. */
function holdsAnswer(frontMatter: string): boolean {
  for (const [, key = '', value = '', nested] of frontMatter.matchAll(/^([^\s:]{1,40}):([^\n]*)(\n[ -]+[^\s-])?/gm)) {
    const answer = value.trim().replace(/^["'](.*)["']$/, '$1');
    if (ANSWER_KEY.test(key) && (nested || (!/^(?:|null|~)$/.test(answer) && !isPlaceholder(answer)))) return true;
  }
  return false;
}

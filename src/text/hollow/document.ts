import { findFrontMatter } from '../front-matter-block.js';
import { scanLines, type MarkdownLine } from '../lines.js';
import { ANSWER_LABELS, NAMES_A_TEMPLATE, anywhere, wholly } from './cues.js';
import { isGuidance, roleOf, type LineRole } from './line-role.js';
import { LONGEST_STUB, findSlots, isPlaceholder } from './placeholders.js';
import type { Reason } from './reasons.js';
import { continuesError, isCrash } from './stubs.js';

const LINE_OF_GUIDANCE = 120;
const MOST_GUIDANCE = 30;
const TEMPLATE_TITLE = anywhere(NAMES_A_TEMPLATE);
/** Site generators make a whole page of a `hero` or a redirect. */
const ANSWER_KEY = wholly([...ANSWER_LABELS, 'hero|redirect(?:_to)?']);

class Tally {
  private readonly counts = new Map<LineRole, number>();

  get isEmpty(): boolean {
    return this.counts.size === 0;
  }

  of(role: LineRole): number {
    return this.counts.get(role) ?? 0;
  }

  add(role: LineRole, count = 1): void {
    this.counts.set(role, this.of(role) + count);
  }
}

/** Why a Markdown or text file has no content. It stops at the first line that is content. */
export function hollowDocument(text: string): Reason | undefined {
  const block = findFrontMatter(text);
  const body = text.slice(block?.close?.end ?? 0);
  const tally = tallyLines(body);
  if (!tally) return undefined;
  if (block?.close && holdsAnswer(text.slice(block.start, block.close.start))) return undefined;
  if (!tally.isEmpty) return reasonFor(tally);
  if (!body.trim()) return 'frontMatter';
  return body.includes('<!--') ? 'comments' : 'markup';
}

/** How many lines play each role, or nothing once it is certain that the document has content. */
function tallyLines(body: string): Tally | undefined {
  const tally = new Tally();
  let opensUnfilled = false;
  let heading = '';
  let isTableHead = false;
  for (const line of scanLines(body)) {
    // A table's first row is a heading if the line of dashes follows.
    if (isTableHead) tally.add(line.kind === 'rule' ? 'heading' : 'content');
    const role = roleInContext(line, tally, heading);
    if (role === 'heading') heading = line.text;
    isTableHead = role === 'content' && line.kind === 'text' && line.text.startsWith('|');
    if (role === 'heading' && tally.of('heading') === 0 && TEMPLATE_TITLE.test(line.text)) return undefined;
    opensUnfilled ||= role === 'slot' || role === 'guidance' || (role === 'heading' && holdsSlot(line));
    if ((role === 'heading' || (role === 'content' && opensUnfilled)) && holdsSlot(line)) tally.add('slot');
    if (role === 'content' && !isTableHead) tally.add(role, Math.ceil(line.text.length / LINE_OF_GUIDANCE));
    else if (role !== 'nothing' && !isTableHead) tally.add(role);
    // After an unfilled placeholder, a few lines of text may be the template's own guidance.
    if (tally.of('content') > (opensUnfilled ? MOST_GUIDANCE : 0)) return undefined;
  }
  if (isTableHead) tally.add('content');
  return tally;
}

const holdsSlot = ({ text }: MarkdownLine): boolean => text.length <= LONGEST_STUB && findSlots(text).length > 0;

/** Under a heading, a stack trace is evidence that someone chose to quote; at the top of a file it is a crash. */
function roleInContext(line: MarkdownLine, tally: Tally, heading: string): LineRole {
  if (line.kind !== 'text') return roleOf(line);
  if (tally.of('error') + tally.of('crash') > 0 && continuesError(line.text)) return 'nothing';
  if (tally.isEmpty && isCrash(line.text)) return 'crash';
  const role = roleOf(line);
  return role === 'content' && isGuidance(line.text, heading) ? 'guidance' : role;
}

function reasonFor(tally: Tally): Reason | undefined {
  const [headings, blanks] = [tally.of('heading'), tally.of('slot') + tally.of('bracketed')];
  if (tally.of('content') > 0) return blanks > 3 && blanks >= 2 * tally.of('content') ? 'template' : undefined;
  if (tally.of('guidance') > 0)
    return tally.of('guidance') + blanks + tally.of('placeholder') > 1 ? 'template' : undefined;
  if (tally.of('error') > 0) return 'error';
  if (tally.of('crash') > 0) return 'crash';
  if (tally.of('slot') > 0 || (blanks > 1 && headings > 1)) return 'template';
  if (tally.of('waiting') > 0) return 'waiting';
  if (tally.of('placeholder') > 0) return 'placeholder';
  if (tally.of('under-way') > 0 || blanks > 0) return undefined;
  // One line, alone or under each heading, is a note to self or a bold answer; a run of them is a list or an outline.
  const isOnePerHeading = (role: LineRole): boolean => tally.of(role) <= Math.max(1, headings);
  if (tally.of('note') > 0) return isOnePerHeading('note') ? 'note' : undefined;
  if (tally.of('bold') > 0 && isOnePerHeading('bold')) return undefined;
  if (tally.of('metadata') > 0 && headings <= Math.max(2, tally.of('metadata'))) return undefined;
  return tally.of('label') > 1 ? 'template' : 'headings';
}

/** A reply may give its whole answer in front matter, as `verdict: approve`. */
function holdsAnswer(frontMatter: string): boolean {
  for (const [, key = '', value = '', nested] of frontMatter.matchAll(/^([^\s:]{1,40}):([^\n]*)(\n[ -]+[^\s-])?/gm)) {
    const answer = value.trim().replace(/^["'](.*)["']$/, '$1');
    if (ANSWER_KEY.test(key) && (nested || (!/^(?:|null|~)$/.test(answer) && !isPlaceholder(answer)))) return true;
  }
  return false;
}

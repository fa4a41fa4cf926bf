import type { MarkdownLine } from '../lines.js';
import { boldTitle, withoutMarkers } from '../markup.js';
import { ANSWERS, ANSWER_LABELS, GUIDANCE, METADATA, wholly } from './cues.js';
import { LONGEST_STUB, isPlaceholder, isSlotsOnly, plain } from './placeholders.js';
import { isAgentError, readWaiting } from './stubs.js';

/**
 * What one line adds to a document. `bold`, `bracketed`, `metadata` and `under-way` may be a short answer when they
 * stand alone, and are mere scaffolding beside a placeholder. A `note` is "TODO:" and a few words.
 */
export type LineRole =
  | 'content'
  | 'nothing'
  | 'heading'
  | 'bold'
  | 'label'
  | 'metadata'
  | 'placeholder'
  | 'note'
  | 'slot'
  | 'bracketed'
  | 'guidance'
  | 'crash'
  | 'error'
  | 'waiting'
  | 'under-way';

const ANSWER = wholly(ANSWERS);
const ANSWER_LABEL = wholly(ANSWER_LABELS);
const METADATA_LABEL = wholly(METADATA);
const GUIDES = wholly(GUIDANCE);
const LABELLED = /^([^:：]{1,40})[:：](?:\*\*|__)?(.*)$/;
const NOTE = /^[*_]*(?:todo|fixme)[*_]*(?:[:：]| [-–—])[*_ ]*(\p{L}.{0,100})$/iu;
const BRACKETED = /^[*_]*\[\p{L}[^[\]\d]* [^[\]\d]*\][*_]*$/u;
const PROGRESS = /^\W*(?:pending|in[ _-]progress|draft|stub|wip|not started|to-do|placeholder)\W*$/i;
const LONGEST_TITLE_IN_WORDS = 20;

export function roleOf({ kind, text }: MarkdownLine): LineRole {
  if (kind === 'code') return !text.trim() ? 'nothing' : /^\W*(?:todo|tbd)\W*$/i.test(text) ? 'placeholder' : 'content';
  if (kind !== 'heading' && kind !== 'text') return 'nothing';
  if (kind === 'heading') return isAnswer(text) ? 'content' : 'heading';
  const bare = withoutMarkers(text).trim();
  if (bare.length > LONGEST_STUB) return isAgentError(bare) ? 'error' : 'content';
  if (bare.startsWith('|')) return roleOfRow(bare);
  if (/^(?:[*_|\s]|<\/?(?:br|p|div|hr) ?\/?>|&nbsp;)*$/.test(bare)) return 'nothing';
  if (isSlotsOnly(bare)) return 'slot';
  if (BRACKETED.test(bare)) return isPlaceholder(bare) ? 'placeholder' : 'bracketed';
  const note = NOTE.exec(bare)?.[1];
  // With a bullet, "TODO: add tests" is an item in a list of things to do.
  if (note && !isPlaceholder(note)) return bare === text.trim() ? 'note' : 'content';
  if (note) return 'placeholder';
  if (isPlaceholder(bare)) return 'placeholder';
  if (isAgentError(bare)) return 'error';
  const bold = boldTitle(text);
  if (bold !== undefined && isAnswer(bold)) return 'content';
  return roleOfField(bare) ?? readWaiting(bare) ?? (bold === undefined ? 'content' : 'bold');
}

/** Whether a line under `heading` only says what belongs there: "Describe the goal." under "Goal", or "[goal]". */
export function isGuidance(line: string, heading: string): boolean {
  if (heading === '' || line.length + heading.length > LONGEST_STUB) return false;
  const [words, topic] = [plain(withoutMarkers(line)).toLowerCase(), plain(heading).toLowerCase()];
  if (/^[[(<]\p{L}/u.test(words) && words.slice(1, -1) === topic) return true;
  if (/^(?:([*_])[^*_]+\1|\([^()]+\))$/.test(line.trim()))
    return GUIDES.test(words.replace(/^\(|\.?\)$/g, '')) || /^(?:what|why|how|who|when)\b.*\?$/.test(words);
  return GUIDES.test(words) && words.includes(topic.replace(/^[\d. ]+|s$/g, '') || '\0');
}

/** "Verdict: APPROVE" and "LGTM" are answers even when they are set as headings. */
function isAnswer(title: string): boolean {
  if (title.length > LONGEST_STUB) return true;
  const words = plain(title);
  const [, label = '', value = ''] = LABELLED.exec(words) ?? [];
  if (/^status$/i.test(label)) return ANSWER.test(value.trim());
  if (ANSWER_LABEL.test(label.trim())) return value.trim() !== '' && !isPlaceholder(value.trim());
  return ANSWER.test(words) || words.split(' ').length > LONGEST_TITLE_IN_WORDS;
}

function roleOfField(line: string): LineRole | undefined {
  const [, written, rest = ''] = LABELLED.exec(line) ?? [];
  if (written === undefined) return undefined;
  const [label, value] = [plain(written), rest.trim()];
  if (label.split(' ').length > 4) return undefined;
  if (/^[-–—]?$/.test(value)) return 'label';
  if (isSlotsOnly(value) || /^(?:yyyy-mm-dd|_{3,})$/i.test(value)) return 'slot';
  const isStatus = /^(?:status|狀態|状态|状態|ステータス)$/i.test(label);
  // "Payments: pending" reports on payments, whereas "Payments: TBD" reports nothing.
  if (!isStatus && PROGRESS.test(value)) return undefined;
  if (isPlaceholder(value)) return 'placeholder';
  if (isStatus && readWaiting(value) === 'waiting') return 'waiting';
  return METADATA_LABEL.test(label) && value.length <= 60 ? 'metadata' : undefined;
}

function roleOfRow(row: string): LineRole {
  const cells = row
    .split('|')
    .map((cell) => cell.trim())
    .filter((cell) => /[^-–—]/.test(cell));
  if (cells.length === 0) return 'nothing';
  if (cells.every(isSlotsOnly)) return 'slot';
  return cells.every(isPlaceholder) ? 'placeholder' : 'content';
}

import type { StatusReader } from '../model/status.js';
import { singleSpaced } from '../util/words.js';
import { openingSaysFailure, statusSaysFailure } from './failure-words.js';
import { scanLines, type MarkdownLine } from './lines.js';
import { withoutEmphasis, withoutMarkers } from './markup.js';
import { shorten } from './parsed.js';

const LONGEST_REASON = 300;
const STATUS_WORD = /status|狀態|状态|状態|ステータス/i;
const STATUS_LABEL = '(?:(?:final|overall|task|current|my) |任[務务])?(?:status|狀態|状态|状態|ステータス)';
const STATUS_LINE = new RegExp(`^${STATUS_LABEL} ?(?::|\\|(?! ?error)(?=[^|]*\\|? ?$)| [-–—] )(.*)$`, 'i');
const STATUS_HEADING = new RegExp(`^${STATUS_LABEL}$`, 'i');
const OWN_SECTION =
  /^(?:\d+[.)] )?(?:(?:executive |final )?(?:summary|status|outcome|conclusion|result)|overview|metadata|tl;dr|摘要|總結|总结|結論|结论|概要|まとめ)$/i;
const QUOTED_OUTPUT = /^\||^>\W*error|^(?:[-*] )?(?:"|`[^`\s]* )/i;
const SUBJECT =
  /\b(?:tests?|cases?|checks?|checklist|scenarios?|findings?|issues?|review|audit|endpoints?|suites?|verification)\b|測試|测试|審查|审查|テスト|レビュー/i;

interface ReplyLine {
  line: MarkdownLine;
  /** The line as shown in a reason. */
  text: string;
  /** The line normalised for matching, from its first letter. */
  words: string;
}

/** The agent's reason, when its reply opens by admitting failure or its own `Status:` line does. */
export function reportedFailure(body: string, statusOf: StatusReader): string | undefined {
  const [first, second] = opening(body, 2);
  if (!first) return undefined;
  if (admits(first, statusOf)) return reason(first, second);
  // Below the title of a review, "Blocker: ..." is a finding.
  const isUnderTitle = first.line.kind === 'heading' && second?.line.kind === 'text' && !SUBJECT.test(first.text);
  if (isUnderTitle && admits(second, statusOf)) return reason(second, opening(body, 3)[2]);
  const status = STATUS_WORD.test(body) ? ownStatus(body) : undefined;
  return status && statusSaysFailure(status.value, statusOf) ? reason(status.entry, status.next) : undefined;
}

const isProse = ({ kind }: MarkdownLine): boolean => kind === 'text' || kind === 'heading';
const fromFirstLetter = (text: string): string => text.replace(/^[^\p{L}\p{N}]+/u, '');

function replyLine(line: MarkdownLine): ReplyLine {
  const start = (line.kind === 'heading' ? line.text : withoutMarkers(line.text)).slice(0, 2 * LONGEST_REASON);
  const text = singleSpaced(withoutEmphasis(start)).trim();
  return { line, text, words: fromFirstLetter(text.normalize('NFKC').replaceAll('’', "'")) };
}

function opening(body: string, count: number): ReplyLine[] {
  const lines: ReplyLine[] = [];
  for (const line of scanLines(body)) {
    if (line.kind === 'blank' || line.kind === 'rule') continue;
    if (lines.push(replyLine(line)) === count) break;
  }
  return lines;
}

const admits = ({ line, words }: ReplyLine, statusOf: StatusReader): boolean =>
  isProse(line) && !QUOTED_OUTPUT.test(line.text) && openingSaysFailure(words, statusOf);

/** A bare "Failed" explains nothing, so the next line is quoted with it. */
function reason(entry: ReplyLine, next: ReplyLine | undefined): string {
  const isBare = /^(?:[^:]{1,20}: ?)?[^\s:,]{1,12}:?$/.test(entry.words) && next?.line.kind === 'text';
  return shorten(isBare ? `${entry.text.replace(/[:：.。]$/, '')} - ${next.text}` : entry.text, LONGEST_REASON);
}

interface Status {
  entry: ReplyLine;
  value: string;
  next?: ReplyLine;
  /** In the block of fields that opens the reply, or under a heading such as "Summary", or anywhere else. */
  place: 'header' | 'own-section' | 'elsewhere';
  section: MarkdownLine | undefined;
  opensSection: boolean;
}

/** The status of the agent's own work, as against that of each thing it tested. */
function ownStatus(body: string): Status | undefined {
  const statuses = readStatuses(body);
  const header = statuses.find(({ place }) => place === 'header');
  if (header) return header;
  const own = statuses.filter(({ place }) => place === 'own-section');
  const [first, second] = own;
  if (first) return second && second.section === first.section ? undefined : first;
  // A reply may also sign off with its status.
  const [only] = statuses.length === 1 ? statuses : [];
  const isFlush = only && withoutMarkers(only.entry.line.text) === only.entry.line.text;
  return isFlush && !only.opensSection && !SUBJECT.test(only.section?.text ?? '') ? only : undefined;
}

function readStatuses(body: string): Status[] {
  const statuses: Status[] = [];
  let section: MarkdownLine | undefined;
  let place: Status['place'] = 'header';
  let previous: MarkdownLine | undefined;
  let awaitsValue = false;
  for (const line of scanLines(body)) {
    if (!isProse(line)) continue;
    const last = statuses.at(-1);
    if (last && awaitsValue && line.kind === 'text') {
      last.entry = replyLine(line);
      last.value = last.entry.words;
      awaitsValue = false;
      if (!STATUS_LINE.test(last.value)) continue;
      statuses.pop();
    } else if (last && !last.next) last.next = replyLine(line);

    const entry = STATUS_WORD.test(line.text) && !/^(?: {2}|\t|\s*>)/.test(line.text) ? replyLine(line) : undefined;
    const value = entry && (STATUS_HEADING.test(entry.words) ? '' : STATUS_LINE.exec(entry.words)?.[1]);
    if (line.kind === 'heading' && previous) {
      const isOwn = line.level <= 2 && (value !== undefined || OWN_SECTION.test(replyLine(line).words));
      place = isOwn ? 'own-section' : 'elsewhere';
      if (isOwn || value === undefined) section = line;
    } else if (place === 'header' && line.kind === 'text' && !/^[^:：|]{0,40}[:：|]/.test(line.text)) {
      place = 'own-section';
    }
    const opensSection = previous === section || line.kind === 'heading';
    if (entry && value !== undefined)
      statuses.push({ entry, value: fromFirstLetter(value), place, section, opensSection });
    awaitsValue = value?.trim() === '';
    previous = line;
  }
  return statuses;
}

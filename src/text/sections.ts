import { memoize } from '../util/memoize.js';
import { withoutFrontMatter } from './front-matter-block.js';
import { isPlaceholder } from './hollow/placeholders.js';
import { scanLines, type MarkdownLine } from './lines.js';
import { boldTitle, withoutMarkers } from './markup.js';
import { hasWords, titleWords, withoutNumbering } from './titles.js';

interface Section {
  title: string;
  level: number;
  hasBody: boolean;
}

const BOLD_LEVEL = 7;
const RUN_IN_ANSWER = /[:：][\s*_]*([^\s*_].*)/;

/** The required sections that no heading names, or that have nothing under them. */
export function missingSections(text: string, names: string[]): { name: string; problem: 'absent' | 'empty' }[] {
  if (names.length === 0) return [];
  const sections = readSections(text);
  return names.flatMap((name) => {
    const spellings = spellingsOf(name);
    const isNamed = ({ title }: Section): boolean =>
      spellings.length > 0
        ? spellings.some((spelling) => hasWords(titleWords(title), spelling))
        : title.includes(name.trim());
    if (sections.some((section) => section.hasBody && isNamed(section))) return [];
    return [{ name, problem: sections.some(isNamed) ? ('empty' as const) : ('absent' as const) }];
  });
}

/** Counts headings at every level, so that "too few sections" is never a false alarm. */
export const countSections = (text: string): number => readSections(text).length;

/** "2. Risks (風險)" and "Risks: what may go wrong" are also met by "Risks", and the first by "風險". */
const spellingsOf = memoize((name) => {
  const whole = withoutNumbering(name);
  const [head = '', gloss = ''] = whole.split(/\(|:|\s[-–—/]\s/);
  const isTranslation = /[a-z]/.test(head) !== /[a-z]/.test(gloss) && /\p{L}/u.test(gloss);
  return [whole, head, isTranslation ? gloss : ''].map(titleWords).filter((words) => words.length > 0);
});

function readSections(text: string): Section[] {
  const sections: Section[] = [];
  const open: Section[] = [];
  const fill = (): void => open.forEach((section) => (section.hasBody = true));
  for (const line of scanLines(withoutFrontMatter(text))) {
    const bold = line.kind === 'text' ? boldTitle(line.text) : undefined;
    if (line.kind !== 'heading' && bold === undefined) {
      if (open.at(-1)?.hasBody === false && isBody(line)) fill();
      continue;
    }
    const section = { title: bold ?? line.text, level: bold ? BOLD_LEVEL : line.level, hasBody: false };
    while ((open.at(-1)?.level ?? 0) >= section.level) open.pop();
    // Under "## Verdict", a bold "APPROVE" is the body.
    if (bold && !isPlaceholder(bold)) fill();
    open.push(section);
    sections.push(section);
    const answer = RUN_IN_ANSWER.exec(section.title)?.[1];
    if (answer && !/^\w+ \d+\s*[:：]/.test(section.title) && !isPlaceholder(answer)) fill();
  }
  return sections;
}

function isBody({ kind, text }: MarkdownLine): boolean {
  if (kind === 'code') return /\S/.test(text);
  const content = kind === 'text' ? withoutMarkers(text).trim() : '';
  return content !== '' && !isPlaceholder(content);
}

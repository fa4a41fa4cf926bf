import type { Remark } from '../model/requirements.js';
import { LONGEST_STUB, findSlots, plain, withoutSlots, type Slot } from './hollow/placeholders.js';
import { scanLines, type MarkdownLine } from './lines.js';
import { withoutEmphasis, withoutMarkers } from './markup.js';

const MOST_REMARKS = 20;
const QUOTED = /``.*?``|`[^`]*`|"[^"]*"|“[^“”]*”|「[^「」]*」|(?<!\w)'[^']*'(?!\w)/g;
const ABOUT_TEMPLATES =
  /templat|placeholder|syntax|variable|interpolat|substitut|\breplac|\bclick|\bbutton|render|mustache|handlebars|jinja|liquid|\bvue\b|i18n|[佔占]位|模板|範本|變數|变量|テンプレート|プレースホルダ|変数/i;
const INTRODUCES_A_FORM =
  /\b(?:format|structure|form|layout|shape|example|like this|as follows|(?:reply|answer|respond|report|end|finish) (?:back )?with|skeleton)\b|格式|範例|示例|形式/i;
const NO_TASK =
  /^\(?(?:tbd|todo(?:: (?:describe|write|fill in) (?:the |this )?(?:task|brief|goal))?|待[補补填][充寫写]?|[請请]填[寫写].{0,8}|未記入)\)?$/i;
const ASKS_TO_BE_FILLED =
  /^.{1,2}\s*(?:fill[ _-]?(?:me[ _-])?in|insert\b|describe\b|待填|[請请]填|ここに)|[ _]here\s*.{1,2}$/i;

/** Template placeholders left unfilled in a brief. Quoted ones, and those in a format to follow, do not count. */
export function unfilledPlaceholders(body: string, firstLine: number): Remark[] {
  const stub = soleStub(body, firstLine);
  if (stub) return [stub];
  if (!/[{[<【]/.test(body)) return [];
  const remarks = new Map<string, Remark>();
  const discussed = ABOUT_TEMPLATES.test(body.replace(/<!--[^<]*-->|\{\{[^{}]*\}\}|\[[^[\]]*\]/g, ''));
  let inForm = false;
  for (const line of scanLines(body, firstLine)) {
    if (line.kind !== 'text' && line.kind !== 'heading') continue;
    if (line.text.length > LONGEST_STUB || /^(?: {4}|\t|\s*>)/.test(line.text)) continue;
    for (const { text } of inForm ? [] : unfilledIn(line, discussed)) {
      if (!remarks.has(text)) remarks.set(text, { message: text, line: line.number });
    }
    if (remarks.size >= MOST_REMARKS) break;
    const introduces = line.level > 1 || /[:：][\s*_]*$/.test(line.text);
    inForm ||= introduces && (INTRODUCES_A_FORM.test(line.text) || ABOUT_TEMPLATES.test(line.text));
  }
  return [...remarks.values()];
}

/** A brief whose only text, under its headings, is "TBD" or the like. */
function soleStub(body: string, firstLine: number): Remark | undefined {
  if (body.length > LONGEST_STUB) return undefined;
  const lines = [...scanLines(body, firstLine)].filter(({ kind }) => kind === 'text' || kind === 'code');
  const [first] = lines;
  return first && lines.every(({ text }) => NO_TASK.test(plain(text)))
    ? { message: first.text.trim(), line: first.number }
    : undefined;
}

function unfilledIn({ kind, text }: MarkdownLine, discussed: boolean): Slot[] {
  const line = withoutMarkers(text).replace(QUOTED, 'quoted');
  const slots = findSlots(line).filter((slot) => !isTag(slot));
  if (slots.length === 0) return [];
  const rest = withoutEmphasis(withoutSlots(line, slots));
  const standsAlone = !/[\p{L}\p{N}]/u.test(rest);
  const isFieldValue = !/[\p{L}\p{N}]/u.test(rest.replace(/^[^:：]{1,40}[:：]/, ''));
  if (ABOUT_TEMPLATES.test(rest) || (discussed && !standsAlone && kind !== 'heading')) return [];
  return slots.filter((slot) => {
    if (isInPath(line, slot)) return false;
    if (slot.text.startsWith('{{') || ASKS_TO_BE_FILLED.test(slot.text)) return true;
    return standsAlone || (isFieldValue && (kind === 'heading' || !slot.text.startsWith('<')));
  });
}

/** `[WIP]` marks a title, `[TBD]` is left on purpose, and `<task_description>` wraps a part of a prompt. */
const isTag = ({ text }: Slot): boolean =>
  /^[[【](?:wip|draft|pending|in progress|stub|tb[acd]\b.*|to be .*|待定|未定)[\]】]$|^<[a-z_-]+>$|^【[^填入]*】$/i.test(
    text,
  ) && !ASKS_TO_BE_FILLED.test(text);

const isInPath = (line: string, { text, index }: Slot): boolean =>
  /[/\\_-]$/.test(line.slice(0, index).replace(/(?:^|\s)_+$/, '')) ||
  /^(?:[/\\]|[._-]\w)/.test(line.slice(index + text.length));

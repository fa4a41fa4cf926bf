import { foldKey } from '../util/words.js';
import { scanLines } from './lines.js';

const LABELLED = /^([^:：]{1,40})[:：]\s*(.*)$/;
const TAGGED = /^<(\w+)>\s*([^<]*)/;

const plain = (text: string): string => text.replace(/\*\*|__|`|^[\s>]*(?:[-*+] )?/g, '').trim();

/**
 * The first value that a text gives for a label: after `Label:`, or on the first line under that heading or tag.
 * A remark after the value, in brackets or after a dash, is left out.
 */
export function readLabel(body: string, label: string): string | undefined {
  const wanted = foldKey(label);
  let isNext = false;
  for (const { kind, text } of scanLines(body)) {
    if (kind !== 'text' && kind !== 'heading') continue;
    if (isNext && kind === 'heading') return undefined;
    const line = plain(text);
    const [, name = line, value = ''] = TAGGED.exec(line) ?? LABELLED.exec(line) ?? [];
    const isLabel = name.length <= 40 && name.toLowerCase().replace(/[\s_-]/g, '') === wanted;
    const found = isLabel ? value : isNext ? line : '';
    if (found) return found.replace(/\s+(?:\(|[-–—]\s).*/, '');
    isNext ||= isLabel;
  }
  return undefined;
}

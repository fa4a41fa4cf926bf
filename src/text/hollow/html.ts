import { hollowDocument } from './document.js';
import type { Reason } from './reasons.js';
import { isCrash } from './stubs.js';

const LONGEST_HOLLOW_PAGE = 4096;
const FRAME =
  /<!doctype[^<>]*>|<\?xml[^<>]*>|<!--[^<>]*-->|<\/?(?:html|head|body|svg)\b[^<>]*>|<(?:meta|link)\b[^<>]*>|<(title|style)\b[^<>]*>[^<]*<\/\1>/gi;
/** With an attribute, even an empty element may be what a script or a style sheet works on. */
const PLAIN_TAG = /<\/?(?:p|div|span|main|section|article|header|footer|center|ul|ol|li|br|hr|g) ?\/?>|<\/h[1-6]>/gi;

export const isHtml = (path: string): boolean => /\.(?:html?|svg)$/i.test(path);

/** Why a whole HTML page or SVG picture shows nothing. A fragment, or a page with anything but text in it, has content. */
export function hollowHtml(text: string): Reason | undefined {
  if (
    text.length > LONGEST_HOLLOW_PAGE ||
    !/<(?:html|svg|!doctype)\b/i.test(text) ||
    /refresh|onload|\{[{%]/i.test(text)
  )
    return undefined;
  const shown = text
    .replace(FRAME, '\n')
    .replace(/<h[1-6]>\s*/gi, '\n# ')
    .replace(PLAIN_TAG, '\n');
  if (shown.includes('<')) return undefined;
  const lines = shown
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const [first] = lines;
  if (first === undefined) return 'markup';
  if (lines.length <= 2 && isCrash(first.replace(/^# /, ''))) return 'crash';
  // A page may be meant to show one heading and no more.
  const reason = hollowDocument(lines.join('\n\n'));
  return reason === 'headings' ? undefined : reason;
}

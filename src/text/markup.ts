const BLOCK_MARKERS = /^[\s>]*(?:(?:[-*+•]|\d{1,9}[.)])(?:[ \t]+|$)){0,4}(?:\[[ xX]\](?:[ \t]+|$))?/;
const LINK = /(!?)\[([^[\]]{0,1000})\](?:\([^()]{0,2000}(?:\([^()]{0,200}\)[^()]{0,500})?\)|\[[^[\]]{0,100}\])/g;
const LINK_DEFINITION = /^\[[^\]^]+\]:\s*\S+(?:\s+["'(].*)?\s*$/;
const ADDRESS = /<(?:https?|mailto):[^<>\s]*>|\bhttps?:\/\/[!-;=?-~]+/g;
const TAG_NAMES =
  'a|abbr|b|blockquote|br|center|code|dd|del|details|div|dl|dt|em|figcaption|figure|font|h[1-6]|hr|i|img|ins|kbd|li|' +
  'mark|ol|p|picture|pre|s|section|small|source|span|strong|sub|summary|sup|table|tbody|td|th|thead|tr|u|ul|video';
const TAG = new RegExp(`</?(?:${TAG_NAMES})(?:\\s[^<>]*)?/?>`, 'gi');
const EMPHASIS =
  /(?<![\s*/])\*+(?!\.\w)|(?<![*/])\*+(?=[^\s*/])(?!\.\w)|~~|(?<![\p{L}\p{N}_])_+|(?<!_)_+(?![\p{L}\p{N}_])/gu;

const STARS = /\*(?:(?<![\s*/]\*)\**(?!\.\w)|(?<![*/]\*)\**(?=[^\s*/])(?!\.\w))/g;

/** Most emphasis is in stars, which can be found without trying the whole pattern at every character. */
const unemphasised = (text: string): string =>
  text.includes('_') || text.includes('~~')
    ? text.replace(EMPHASIS, '')
    : text.includes('*')
      ? text.replace(STARS, '')
      : text;

/** A line without its quotation marks, bullet, number and checkbox. */
export const withoutMarkers = (line: string): string => line.replace(BLOCK_MARKERS, '');

/** Text without emphasis and the backticks of code. */
export const withoutEmphasis = (text: string): string => unemphasised(text).replaceAll('`', '');

/** What a reader sees of a line's inline Markdown. Inside code nothing is markup. */
export function visibleText(text: string): string {
  if (!/[[<&*_~`\\|]|:\/\//.test(text)) return text;
  if (LINK_DEFINITION.test(text)) return '';
  const unlinked = text.includes('](') || text.includes('][') ? withoutLinks(text) : text;
  if (!unlinked.includes('`')) return withoutInlineMarkup(unlinked);
  return unlinked.replace(/`+([^`]*)`*|[^`]+/g, (part, code: string | undefined) => code ?? withoutInlineMarkup(part));
}

/** Replaces twice, to handle an image inside a link. */
const withoutLinks = (text: string): string => text.replace(LINK, linkText).replace(LINK, linkText);
const linkText = (_link: string, picture: string, text: string): string => (picture ? '' : text);

function withoutInlineMarkup(text: string): string {
  if (!/[[<&\\|]|:\/\//.test(text)) return unemphasised(text);
  return text
    .replace(ADDRESS, ' ')
    .replace(TAG, (tag) => (/^<\/?(?:br|td|th|li|p|div)\b/i.test(tag) ? ' ' : ''))
    .replace(/\[\^[\w-]{1,30}\]:?|&nbsp;|(?<!\\)\|/g, ' ')
    .replace(/&(?:[a-z]{2,8}|#\d{1,7}|#x[\da-f]{1,6});/gi, '&')
    .replace(EMPHASIS, '')
    .replace(/\\(?=[!-/:-@[-`{-~])/g, '');
}

/** The title of a line that is only bold text, and so serves as a heading. A bold sentence is not one. */
export function boldTitle(line: string): string | undefined {
  if (line.length > 200) return undefined;
  const title =
    /^ {0,3}(?:\d{1,3}[.)] +)?(?:\*{2,3}([^*]+)\*{2,3}|__([^_]+)__|<(?:b|strong)>([^<]+)<\/\w+>)[:：]?\s*$/.exec(line);
  const text = (title?.[1] ?? title?.[2] ?? title?.[3])?.trim();
  return text && !/[.。!！]$/.test(text) ? text : undefined;
}

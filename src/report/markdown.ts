import { sanitize, inlines, textOf, type Block, type Inline, type Text } from './blocks.js';

// An underscore between letters is no emphasis, and is left alone so that ids can be searched for.
const MARKUP = /[\\`*[\]<>|~$&#]|%(?=%)|=(?==)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./gu;

const escape = (text: string): string => sanitize(text).replace(MARKUP, '\\$&');

function inline(part: Inline): string {
  if (typeof part === 'string') return escape(part);
  // Text that a code span cannot hold in every renderer, or in a table, is escaped instead.
  if ('code' in part) return /[`|<]|^\s*$/.test(part.code) ? escape(part.code) : `\`${sanitize(part.code)}\``;
  if ('link' in part) return `[${escape(part.text)}](${part.link.replace(/[^\p{L}\p{N}/._~-]/gu, percentEncoded)})`;
  return !('tone' in part) || part.tone === 'faint' ? escape(part.text) : `**${escape(textOf(part).trim())}**`;
}

const percentEncoded = (char: string): string =>
  Array.from(new TextEncoder().encode(char), (byte) => `%${byte.toString(16).padStart(2, '0')}`).join('');

/** Keeps two pieces from changing each other's meaning where they meet. */
function join(before: string, after: string): string {
  if (before.endsWith('!') && after.startsWith('[')) return `${before.slice(0, -1)}\\!${after}`;
  // Bold text that ends in punctuation is not bold when it touches a letter, as it does where words are unspaced.
  const touches =
    (/[\p{P}\p{S}]\*\*$/u.test(before) && /^[^\s\p{P}]/u.test(after)) ||
    (/^\*\*[\p{P}\p{S}]/u.test(after) && /[^\s\p{P}]$/u.test(before));
  return touches ? `${before}<!-- -->${after}` : before + after;
}

export const markdownLine = (text: Text): string =>
  inlines(text)
    .map(inline)
    .reduce(join, '')
    .trimStart()
    .replace(/^[-+]|(?<=^\d+)[.)](?= |$)/, '\\$&');

function block(it: Block): string {
  if ('heading' in it) return `${'#'.repeat(it.level)} ${markdownLine(it.heading)}`;
  if ('paragraph' in it) return markdownLine(it.paragraph);
  // Indented, so that no line in it can close a fence. The comment keeps it out of a list that comes before.
  if ('preformatted' in it)
    return `<!-- -->\n\n${it.preformatted.map((line) => `    ${sanitize(line)}`.trimEnd()).join('\n')}`;
  if ('list' in it) {
    return it.list
      .flatMap(({ text, details = [] }) => [
        `- ${markdownLine(text)}`,
        ...details.map((detail) => `  - ${markdownLine(detail)}`),
      ])
      .join('\n');
  }
  const row = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [
    row(it.columns.map(escape)),
    row(it.columns.map(() => '---')),
    ...it.rows.map((cells) => row(cells.map(markdownLine))),
  ].join('\n');
}

export const toMarkdown = (blocks: readonly Block[]): string => `${blocks.map(block).join('\n\n')}\n`;

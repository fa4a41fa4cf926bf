import MarkdownIt from 'markdown-it';
import { withoutListings } from './listings.js';

/** A run of inline text, and the heading, lead-in or list item that it stands under. */
export interface ProseBlock {
  kind: 'heading' | 'paragraph' | 'item' | 'row';
  text: string;
  line: number;
  parent?: ProseBlock;
  /** The items of the list that it introduces. */
  items: ProseBlock[];
  /** For a row, its cells under their columns' titles. */
  cells?: { title: string; text: string }[];
}

// Briefs are often wrapped in tags, which must not turn them into HTML. Block quotes and link definitions can take
// quadratic time, and inline markup is left to `scan`, which knows that `__init__.py` is not emphasis.
const parser = new MarkdownIt({ html: false, maxNesting: 20 });
parser.disable(['inline', 'blockquote', 'reference', 'linkify', 'replacements', 'smartquotes', 'text_join']);

const blank = (text: string): string => text.replace(/[^\n]+/g, '');

/** Preserves line numbers. */
function tidy(body: string): string {
  const text = body
    .replace(/\r\n?/g, '\n')
    .replace(/<!--[^]*?(?:-->|$)|<(examples?|quote|blockquote|pre)>[^]*?(?:<\/\1>|$)/g, (hidden, _, index: number) =>
      body[index - 1] === '`' && !hidden.endsWith('>') ? hidden : blank(hidden),
    )
    .replace(/^([ \t]*)(?:[・•●▪◦][ \t]?|[①-⑳][ \t]?)/gm, '$1- ')
    .replace(/^([ \t]*)(?:[\d０-９]{1,2}(?:[、）]|．(?![\d０-９]))|[(（][\d０-９]{1,2}[)）])[ \t]?/gm, '$1- ')
    .replace(/^[■◆□][ \t]?/gm, '###### ');
  const indented = !/^ {0,3}\S/m.test(text);
  return indented ? text.replace(/^(?: {4}|\t)/gm, '') : text;
}

/** The brief's text in order, without code blocks, pasted output and comments. */
export function blocksOf(body: string, firstLine: number): ProseBlock[] {
  const blocks: ProseBlock[] = [];
  const headings: { level: number; block: ProseBlock }[] = [];
  const lists: { lead?: ProseBlock; item?: ProseBlock }[] = [];
  let lead: ProseBlock | undefined;
  let level = 0;
  let line = firstLine;
  let titles: string[] | undefined;
  let cells: string[] | undefined;

  const add = (kind: ProseBlock['kind'], text: string, parent = headings.at(-1)?.block): ProseBlock => {
    const block: ProseBlock = { kind, text, line, parent, items: [] };
    blocks.push(block);
    return block;
  };

  const addText = (text: string): ProseBlock => {
    const list = lists.at(-1);
    if (level > 0) {
      while ((headings.at(-1)?.level ?? 0) >= level) headings.pop();
      const block = add('heading', text.replace(/^\d{1,3}[.)] /, ''));
      headings.push({ level, block });
      return block;
    }
    if (!list || list.item) return add('paragraph', text, list?.item);
    list.item = add('item', text.replace(/^\[[ xX]\]\s/, ''), list.lead);
    list.lead?.items.push(list.item);
    return list.item;
  };

  for (const token of parser.parse(withoutListings(tidy(body)), {})) {
    if (token.map) line = firstLine + token.map[0];
    switch (token.type) {
      case 'heading_open':
        level = Number(token.tag.slice(1));
        break;
      case 'heading_close':
        level = 0;
        break;
      case 'bullet_list_open':
      case 'ordered_list_open':
        lists.push({ lead: lead ?? lists.at(-1)?.item });
        break;
      case 'list_item_open':
        delete lists.at(-1)?.item;
        lead = undefined;
        break;
      case 'bullet_list_close':
      case 'ordered_list_close':
        lists.pop();
        lead = undefined;
        break;
      case 'fence':
      case 'code_block':
      case 'hr':
      case 'table_close':
        lead = titles = undefined;
        break;
      case 'tr_open':
        cells = [];
        break;
      case 'tr_close':
        if (titles)
          add('row', '', lead).cells = cells?.map((text, column) => ({ title: titles?.[column] ?? '', text }));
        titles ??= cells;
        cells = undefined;
        break;
      case 'inline':
        if (cells) cells.push(token.content);
        else lead = addText(token.content);
    }
  }
  return blocks;
}

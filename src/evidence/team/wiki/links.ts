import MarkdownIt from 'markdown-it';
import { findFrontMatter } from '../../../text/front-matter-block.js';
import type { Link } from '../../../rules/team-facts.js';

// Tables and emphasis would cut a `[[link]]` in pieces, and joining text would undo the escape in `\[[`.
const markdown = new MarkdownIt({ html: true }).disable(['table', 'emphasis', 'strikethrough', 'text_join']);
markdown.normalizeLink = (url) => url;

/** `[[ -f x ]]` is a shell's test and `grid[[0]]` an index. */
const NAMED = /(?<![A-Za-z0-9_[])\[\[([^\s[\]](?:[^[\]\n]{0,200}[^\s[\]])?)\]\]/g;
const NO_PAGE = /^([\d\s,.;-]+|_?to[cs]p?_?|:\w+:|#.*)$/i;
const NOT_RELATIVE = /^([a-z][a-z\d+.-]*:|[/\\#?~@]|www\.|[\w-]+(\.[\w-]+)*\.(com|org|net|io|dev|ai)(\/|$)|$)/i;
const PLACEHOLDER =
  /[<>{}$*…]|\.\.\.|(^|\/)path\/to\/|^(url|uri|link|href|path|file|target|todo|tbd|x+)$|[_-](url|link)$/i;

const isReal = (target: string): boolean => !NOT_RELATIVE.test(target) && !PLACEHOLDER.test(target);

/** The links of a page that should lead to a file of the team's. Code, comments and front matter hold none. */
export function linksIn(text: string): Link[] {
  if (!/\]\(|\]:|\[\[/.test(text)) return [];
  const start = findFrontMatter(text)?.close?.end ?? 0;
  const body = text.slice(0, start).replace(/[^\n]/g, '') + text.slice(start);
  const links: Link[] = [];
  for (const { children, map } of markdown.parse(body, {})) {
    let line = (map?.[0] ?? 0) + 1;
    let inCode = false;
    for (const token of children ?? []) {
      if (token.type === 'softbreak' || token.type === 'hardbreak') line++;
      if (token.type === 'html_inline' && /^<\/?code\b/i.test(token.content)) inCode = !token.content.startsWith('</');
      if (inCode) continue;
      const path =
        token.type === 'link_open' ? token.attrGet('href') : token.type === 'image' ? token.attrGet('src') : null;
      if (typeof path === 'string' && isReal(path)) links.push({ kind: 'path', target: path, line });
      for (const [, name = ''] of token.type === 'text' ? token.content.matchAll(NAMED) : [])
        if (!NO_PAGE.test(name) && !PLACEHOLDER.test(name) && !name.includes('://'))
          links.push({ kind: 'name', target: name, line });
    }
  }
  return [...new Map(links.toReversed().map((link) => [`${link.kind} ${link.target}`, link])).values()].sort(
    (a, b) => a.line - b.line,
  );
}

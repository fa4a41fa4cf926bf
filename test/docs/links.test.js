import fs from 'node:fs';
import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { PROJECT } from '../support/scratch.js';

const PAGES = fs
  .readdirSync(`${PROJECT}/docs`, { recursive: true })
  .flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));

const tokensOf = (page) => new MarkdownIt().parse(fs.readFileSync(path.join(PROJECT, page), 'utf8'), {});

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  tokensOf(page)
    .filter((_, index, all) => all[index - 1]?.type === 'heading_open')
    .map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

const linksOf = (page) =>
  tokensOf(page)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
    .filter((link) => !URL.canParse(link));

test.each(['README.md', 'audit-history/README.md', ...PAGES])(
  'every relative link in %s leads to a file, and to its heading',
  (page) => {
    const broken = linksOf(page).filter((link) => {
      const [file, anchor] = link.split('#');
      const target = file === '' ? page : path.join(path.dirname(page), file);
      return !fs.existsSync(path.join(PROJECT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken).toEqual([]);
  },
);

test.each(PAGES)('no two headings in %s share an anchor', (page) => {
  expect(anchorsOf(page)).toEqual([...new Set(anchorsOf(page))]);
});

test('the README links to every page', () => {
  expect(linksOf('README.md')).toEqual(expect.arrayContaining(PAGES));
});

import { expect, test } from 'vitest';
import { found, teamWith } from '../../support/checks.js';
import { withKeys } from '../../support/files.js';

const PAGES = {
  'wiki/topics/Stop hooks.md': 'Text.',
  'wiki/topics/lock-files.md': withKeys({ title: 'Locking', aliases: ['Mutex'] }),
  'wiki/派工.md': 'Text.',
  'wiki/img/a.png': 'x',
  'docs/plan.md': 'Text.',
};
const broken = (text, more) => found(teamWith({ ...PAGES, 'wiki/index.md': text, ...more }), 'wiki-inconsistent');

test.each([
  '[[stop HOOKS]] [[Lock files]] [[topics/lock-files]] [[Locking]] [[Mutex]] [[派工]] [[plan]] ![[a.png]]',
  '[[Stop hooks|the hooks]] [[the hooks|Stop hooks]] [[Stop hooks#Grace]] [[#Here]]',
  '| a |\n|---|\n| [[Stop hooks\\|the hooks]] |',
  '[a](topics/Stop%20hooks.md) [b](<topics/Stop hooks.md>) [c](topics/lock-files) [d](topics/) [e](%E6%B4%BE%E5%B7%A5.md)',
  '[a](../docs/plan.md#top) [b](docs/plan.md:12) [c](..) ![d](img/a.png?raw=1)',
  '[a](https://example.com/x) [b](mailto:a@example.com) [c](#top) [d](/site/x) [e](../../outside.md) [f](example.com/x)',
  '`[[Gone]]` \\[[Gone]] <code>[[Gone]]</code> <!-- [a](gone.md) -->\n\n```\n[a](gone.md)\n```\n\n    [[Gone]]',
  'if [[ -f x ]], grid[[i]], [[1]], [[1]](https://example.com), [[_TOC_]], [[<page>]]',
  '[[streak]] [a](A7sus4/streak.md) [b](../audit-history/index.md)',
])('nothing is broken in %j', async (text) => {
  expect(await broken(text)).toEqual([]);
});

test.each([
  '[[Gone]]',
  '見[[消失]]。',
  '[[Gone|it]]',
  '[a](gone.md)',
  '![a](img/b.png)',
  '[a][b]\n\n[b]: ../docs/gone.md',
])('%j leads nowhere', async (text) => {
  expect(await broken(text)).toHaveLength(1);
});

test("a page's broken links are one finding, each with its line", async () => {
  const findings = await broken('---\r\ntitle: Home\r\n---\r\n\r\n[[Gone]]\r\nand [a](gone.md), [[Gone]]\r\n');
  expect(findings).toMatchObject([{ subject: 'wiki/index.md', evidence: [{ line: 5 }, { line: 6 }] }]);
});

test("templates and the auditor's own pages are not audited", async () => {
  expect(await broken('Text.', { 'wiki/A7sus4/x.md': '[[Gone]]', 'wiki/templates/x.md': '[[Gone]]' })).toEqual([]);
});

import { expect, it } from 'vitest';
import { measure } from '../../src/text/length.js';

it.each([
  ["don't re-run it -- twice, in 2026", 6],
  ['naïve cafe\u0301 Привет नमस्ते', 4],
  ['用 Node 寫三個字。カード', 9],
  ['---\ntitle: Not counted\n---\n# One ##\n\n1. two\n- [x] three\n> **four**', 4],
  ['one <!-- a\nb --> two\n<!--\n\nc\n-->', 2],
  ['one <!-- never closed', 3],
  ['`<!--` one `-->`', 1],
  ['[one `two`](https://a.test/b_(c) "d") ![e](f.png) <https://g.test> https://h.test/i\n\n[j]: https://k.test', 2],
  ['| one | two |\n|---|:-:|\n| three<br>four | <b>five</b> &amp; |', 5],
  ['```js\nconst one = <b>; // <!-- four -->\n```', 4],
])('counts the words of %j', (text, words) => expect(measure(text, 'words', 'a.md')).toBe(words));

it.each([
  ['## 標題\n\n**你好**，世界。', 8],
  ['𠮷 e\u0301\u3000👍🏽', 3],
  ['- a_b 2 * 3 \\# `*`\n\n***\n', 8],
  ['Title\n=====', 5],
])('counts the characters of %j', (text, chars) => expect(measure(text, 'chars', 'a.md')).toBe(chars));

it('counts the lines that are neither blank, front matter nor comment', () => {
  expect(measure('---\na: 1\n---\n# T\n\n<!-- c -->\n```\nx\n\n```\n \nlast', 'lines', 'a.md')).toBe(5);
});

it('sees no markup in source code or data', () => {
  const text = '---\na: 1\n---\n\n# <!-- b -->\n';
  expect(['words', 'chars', 'lines'].map((unit) => measure(text, unit, 'ci.yaml'))).toEqual([3, 18, 4]);
});

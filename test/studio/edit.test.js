import fc from 'fast-check';
import { expect, test } from 'vitest';
import { truncate } from '../../src/util/words.js';
import { splitRaw, withKeys } from '../../src/studio/board/edit-front-matter.js';
import { splitFrontMatter } from '../../src/text/front-matter.js';

test.each([
  [
    'a mark, CRLF and comments',
    '\ufeff---\r\n# ours\r\nstatus:   <to do>  # soon\r\nto: a\r\n---\r\nstatus: to do\r\n',
  ],
  ['CR alone', '---\rstatus: <to do>\r---\rCount.\r'],
  ['quotes and capitals', '---\n"Status": <"To # Do"> # soon\n---\nCount.'],
  ['a nested key of the same name', '---\nplan:\n  - status: x\n    to: a\nstatus: <open>\n...\n'],
  ['indentation', '\n---\n  to: a\n  status: <open>\n---\n'],
  ['a full-width colon', '---\nto：a\nstatus：<open>\n---\n'],
  ['a value on further lines', '---\nstatus: <>-\n  to\n\n  do>\n\n# next\nto: a\n---\n'],
])('setting a status keeps every other byte of a file with %s', (_, marked) => {
  const [before, after] = ['$1', 'in progress'].map((value) => marked.replace(/<([^]*)>/, value));
  expect(withKeys(before, { status: 'in progress' })).toBe(after);
});

test('a key is added with the line ending in use, and removing it gives back the file', () => {
  const before = '---\r\nartifacts:\r\n- a.md\r\n---\r\nCount.\n';
  const after = withKeys(before, { reason: 'It said: "no" #1', stepsDone: '2' });
  expect(after).toBe('---\r\nartifacts:\r\n- a.md\r\nreason: \'It said: "no" #1\'\r\nstepsDone: 2\r\n---\r\nCount.\n');
  expect([withKeys(after, { reason: undefined, stepsDone: undefined }), splitRaw(after)[1]]).toEqual([
    before,
    'Count.\n',
  ]);
});

test('any line of text is read back as it was written, and changes no other key', () => {
  const unit = fc.constantFrom(...'ab "\'\\#:-[]{}|>&*!%@`~,?\u001b\u0085é字', '---', 'null', 'C:\\new');
  const property = fc.property(fc.string({ unit, minLength: 1 }), (text) => {
    const reason = truncate(text);
    fc.pre(reason !== '');
    const edited = withKeys('---\nreason: old\nstatus: open\n---\n', { reason });
    expect(splitFrontMatter(edited).fields).toEqual({ reason, status: 'open' });
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

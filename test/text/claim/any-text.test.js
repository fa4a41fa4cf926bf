import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readClaim } from '../../../src/text/claim/read-claim.js';
import { readOrders } from '../../../src/text/claim/read-orders.js';

const MEGABYTE = 1 << 20;
const PIECES = [
  ...[
    'a',
    '.',
    '/',
    '*',
    '`',
    '(',
    '[',
    '"',
    ' ',
    '\n',
    '1',
    '-',
    '\uE000',
    '\0',
    '删',
    'を',
    '修正',
    '已',
    'a.',
    '1.',
    '../',
  ],
  ...[
    'Updated ',
    'a.js, ',
    'new ',
    'and added ',
    'Delete ',
    'Do not touch ',
    'Files changed:\n',
    '- a.js\n',
    'x:\n',
    'x:\n\n',
  ],
  ...['commit 3fa9c1d ', '| a.js ', '# h\n', '```\n', 'also ', 'files ', '新增', '修改', 'T1 ', 'please '],
];

// Time that grows with the square of the length would not end here.
it.each(PIECES)(
  'reads a megabyte of %j',
  (piece) => {
    const text = piece.repeat(MEGABYTE / piece.length);
    const inLines = `${piece.repeat(700 / piece.length)}!\n\n`.repeat(3);
    for (const one of [text, text.slice(0, 50_000), inLines, `${piece.repeat(50 / piece.length)}!:\n- a.js`]) {
      expect(readClaim(one, 1, { files_changed: one }).mentions.length).toBeLessThan(10);
      expect(readOrders(one, 1).mentions.length).toBeLessThan(10);
    }
  },
  60_000,
);

it('quotes only what stands on the line that it gives', () => {
  const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: 'max' }).map((pieces) => pieces.join(''));
  const check = (text) => {
    const { files, names, commits } = readClaim(text, 1);
    const { deletes, forbids } = readOrders(text, 1);
    for (const quoted of [...files, ...names, ...commits, ...deletes, ...forbids])
      expect(text.split('\n')[quoted.line - 1]).toContain(quoted.text);
  };
  fc.assert(fc.property(texts, check), { seed: 12, numRuns: 500 });
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CHINESE } from '../../../src/text/prose/cues/zh.js';
import { ENGLISH } from '../../../src/text/prose/cues/en.js';
import { JAPANESE } from '../../../src/text/prose/cues/ja.js';
import { phrases } from '../../../src/text/prose/cues/cue.js';
import { readProse } from '../../../src/text/prose/read.js';

const SEEDED = { seed: 7, numRuns: 600 };
const MEGABYTE = 2 ** 20;

const cue = fc.constantFrom(...[ENGLISH, CHINESE, JAPANESE].flatMap((cues) => Object.values(cues).flatMap(phrases)));
const markup = fc.constantFrom(
  ...[
    'docs/a.md',
    '`b.ts`',
    '計畫.md',
    'write',
    '500',
    '三百',
    'words',
    '\n',
    '\n\n',
    '\n- ',
    '\n  1. ',
    '\n## ',
    '\n> ',
  ],
  ...['\n|a|b|\n|-|-|\n|', '```', '<!--', '-->', '~~', '**', '\r', '\0', ...'.,:;()[]"`|<>。、：（）「」'],
);
const briefLike = fc
  .array(fc.tuple(fc.oneof(cue, markup, markup), fc.constantFrom(' ', ' ', '')), { maxLength: 60, size: 'max' })
  .map((pieces) => pieces.flat().join(''));
const anyText = fc.oneof(briefLike, fc.string({ unit: 'binary', maxLength: 200 }));

describe('any text at all', () => {
  it('is read without throwing, into distinct files and finite bounds on lines that exist', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        const { files, reply, doubts } = readProse(text, 5);
        const shapes = [reply, ...files.map(({ shape }) => shape)];
        const lengths = shapes.flatMap((shape) => shape.lengths);
        for (const { line } of [...files, ...doubts, ...lengths, ...shapes.flatMap(({ sections }) => sections)]) {
          expect(line).toBeGreaterThanOrEqual(5);
          expect(line).toBeLessThan(5 + text.split(/\r\n?|\n/).length);
        }
        for (const { min = 0, max = 0 } of lengths) expect(Number.isFinite(min + max)).toBe(true);
        expect(new Set(files.map(({ path }) => path)).size).toBe(files.length);
      }),
      SEEDED,
    );
  });

  it('asks for nothing from inside a code fence', () => {
    fc.assert(
      fc.property(briefLike, (text) => {
        const fence = '~'.repeat(200);
        expect(readProse(`${fence}\n${text}\n${fence}`)).toEqual(readProse(''));
      }),
      SEEDED,
    );
  });
});

// Quadratic work on any of these would take far longer than the test's time-out.
describe('a megabyte of repetition', () => {
  it.each([
    ...['a', 'a/', '1,', ' ', '`', '[a](', '(', '<!--', '写', '写到a.md', 'write a.md and '],
    ...['- a.md\n', '> # a\nb\n'],
  ])('of %j leaves the order before it readable', (unit) => {
    const text = `Write first.md.\n\n${unit.repeat(MEGABYTE / unit.length)}`;
    expect(readProse(text).files[0]?.path).toBe('first.md');
  });

  it('of orders is read up to a limit, and a doubt says where the reading stopped', () => {
    const orders = Array.from({ length: 20_000 }, (_, index) => `Write docs/n${index}.md. Keep it under 90 words.`);
    const { files, doubts } = readProse(orders.join('\n\n'));
    expect(files.length).toBeGreaterThan(2000);
    expect(doubts).toEqual([{ message: expect.stringMatching(/too long/), line: 2 * files.length + 1 }]);
  });
});

it('takes no order from the first half of a sentence that was cut', () => {
  const { files, doubts } = readProse(`Write a.md. Write b.md ${'very '.repeat(5000)}well if it helps.`);
  expect(files.map(({ path }) => path)).toEqual(['a.md']);
  expect(doubts[0].message).toMatch(/too long/);
});

it('names the file of a sentence that is too long to read', () => {
  expect(readProse(`Write b.md ${'very '.repeat(400)}well.`).doubts[0].message).toMatch(/^b\.md .* too long/);
});

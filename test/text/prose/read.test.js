import { describe, expect, it } from 'vitest';
import { readProse } from '../../../src/text/prose/read.js';

const doubtsOf = (brief) => readProse(brief).doubts.map(({ message }) => message);

describe('a reading', () => {
  it('cites the line of the file for each requirement', () => {
    const brief = [
      '<!-- two',
      'lines -->',
      'Study the cache and write',
      'your plan to docs/a.md.',
      'Keep it under 200 words.',
      '',
      'Use these two sections:',
      '- Goal',
      '- Risks',
    ].join('\n');
    expect(readProse(brief, 11).files).toEqual([
      {
        path: 'docs/a.md',
        intent: 'write',
        line: 14,
        shape: {
          lengths: [{ unit: 'words', max: 200, line: 15 }],
          sectionCount: { count: 2, line: 17 },
          sections: [
            { name: 'Goal', line: 18 },
            { name: 'Risks', line: 19 },
          ],
        },
      },
    ]);
  });

  it('names a file once, with the firmest thing asked of it', () => {
    const { files } = readProse(
      'File: docs/a.md\n\nUpdate ./docs/a.md.\n\nThen write a.md afresh, please. Write a.md.',
    );
    expect(files).toMatchObject([{ path: 'docs/a.md', intent: 'write' }]);
  });

  it('is empty for a brief that names nothing', () => {
    expect(readProse('Think it over.')).toEqual({
      files: [],
      reply: { lengths: [], sections: [] },
      removed: [],
      doubts: [],
    });
  });
});

describe('doubts', () => {
  it.each([
    ['Optionally write a.md.', /a\.md reads as optional/],
    ['If it fails, write a.md.', /a\.md is asked for only under a condition/],
    ['Write a.md or b.md.', /a\.md is one of several alternatives/],
    ['> Write a.md.', /a\.md is asked for inside a quotation/],
    ['Write to out/<date>.md.', /is a pattern/],
    ['Write a summary of the findings in audit.md.', /audit\.md may or may not be/],
    ['Write a.md and b.md. Keep it under 200 words.', /which file "under 200 words"/],
    ['Write a.md and b.md with sections Goal and Risks.', /which file these sections/],
  ])('say why "%s" binds nothing', (brief, message) => {
    expect(doubtsOf(brief)[0]).toMatch(message);
  });

  it.each([
    'Read a.md and write b.md.',
    'Do not create a.md.',
    'The script writes to a.csv.',
    'If it helps, write a.md first. Write a.md in any case.',
  ])('are not raised by "%s"', (brief) => {
    expect(doubtsOf(brief)).toEqual([]);
  });
});

describe('the setting', () => {
  const asked = (text, setting) => readProse(text, 1, setting).files.map(({ intent, path }) => `${intent} ${path}`);

  it('makes an order to the agent by name its own', () => {
    const brief = 'Codex: create a.md.\n\n@gemini create b.md.';
    expect(asked(brief, { agent: 'codex' })).toEqual(['write a.md']);
    expect(asked(brief, { agent: 'Gemini' })).toEqual(['write b.md']);
  });

  it.each([
    ['Cart model in src/cart.py', ['update src/cart.py']],
    ['Test the empty cart in tests/test_cart.py', ['update tests/test_cart.py']],
    ['Ajouter une marge dans src/cart.css', ['update src/cart.css']],
    ['Create src/cart.py', ['write src/cart.py']],
    ['Create src/cart.py - SKIPPED, we have no cart', []],
    ['Create src/cart.py (merged into the shop module)', []],
    ['Verify the totals in src/cart.py', []],
    ['Walk through quickstart.md', []],
    ['Cart model based on src/shop.py', []],
  ])('reads the task line %j', (line, files) => expect(asked(line, { isTask: true })).toEqual(files));
});

it('follows an unquoted Windows path past a space', () => {
  const path = 'C:\\Users\\al\\My projects\\shop\\a.md';
  expect(readProse(`Write the plan to ${path} today.`).files).toMatchObject([{ path }]);
});

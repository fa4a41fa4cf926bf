import fs from 'node:fs';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { entries } from '../../src/report/entries.js';
import { toMarkdown } from '../../src/report/markdown.js';
import { summary } from '../../src/report/summary.js';
import { toTerminal } from '../../src/report/terminal.js';
import { finding } from '../support/finding.js';
import { brief, finished } from '../support/files.js';
import { Scenario } from '../support/scenario.js';

const PIECES = [
  '<img src=x>',
  '<!--',
  '# ',
  '- ',
  '1. ',
  '> ',
  '    ',
  '\n',
  '\n\n',
  '\r',
  '`',
  '```',
  '*',
  '_',
  '**',
  '~~',
  '|',
  '\\',
  '[a](b)',
  '![a](b)',
  '[[a]]',
  '&lt;',
  'http://a.example',
  '---',
  '===',
  '\x1b[2J',
  '\x9b',
  '\u202e',
  'word',
  ' ',
  '字',
];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => `${pieces.join('')}x`);
const everywhere = (text) => [
  { heading: text, level: 2 },
  { paragraph: text },
  { paragraph: [{ code: text }, ' ', { text, tone: 'bad' }, ' ', { text, link: `${text}.md` }] },
  { list: [{ text, details: [text] }] },
  { columns: ['a', 'b'], rows: [[text, { code: text }]] },
  { preformatted: [text] },
];

test('no text changes the structure of a page', () => {
  const markdown = new MarkdownIt({ html: true });
  const tags = (text) =>
    markdown
      .render(toMarkdown(everywhere(text)))
      .match(/<[^\s>]+/g)
      .filter((tag) => !/^<\/?(code|strong)$/.test(tag));
  fc.assert(
    fc.property(hostile, (text) => void expect(tags(text)).toEqual(tags('plain'))),
    { seed: 11, numRuns: 400 },
  );
});

const rendered = (...paragraph) => new MarkdownIt({ html: true }).render(toMarkdown([{ paragraph }]));

test('an exclamation mark does not turn the link after it into a picture', () => {
  expect(rendered('Done!', '', { text: 'T-1', link: 'a.md' })).toBe('<p>Done!<a href="a.md">T-1</a></p>\n');
});

test.each(['「完了」', '完了。', '(done)', '完了'])('bold %s is bold between letters with no spaces', (text) => {
  expect(rendered('作業', { text, tone: 'strong' }, 'です')).toContain(`<strong>${text}</strong>`);
});

test('no text puts a control character on a terminal, or a line past its edge', () => {
  const property = fc.property(hostile, fc.integer({ min: 20, max: 80 }), (text, width) => {
    const lines = toTerminal(everywhere(text).slice(0, -1), { width, colour: false }).split('\n');
    expect(lines.join('')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
  });
  fc.assert(property, { seed: 11, numRuns: 200 });
});

test('columns line up when a name is in wide characters', () => {
  const table = toTerminal(
    [
      {
        columns: ['agent', 'n'],
        rows: [
          ['書記書記', '1'],
          ['ab', '2'],
        ],
      },
    ],
    { width: 80, colour: false },
  );
  expect(table).toBe('agent     n\n書記書記  1\nab        2\n');
});

test('many cases with one cause are one entry, and no code takes more than ten', () => {
  const stall = (subject, agent) => ({
    code: 'stalled',
    subject,
    agent,
    findings: [finding('stalled', { message: 'Quiet.', recommendation: 'Look.', evidence: [] })],
  });
  const many = (agentOf) => Array.from({ length: 50 }, (_, n) => stall(`T-${n}`, agentOf(n)));
  expect(entries([stall('A', 'clerk'), stall('B', 'clerk')])).toHaveLength(2);
  expect(entries(many(() => 'clerk'))).toHaveLength(1);
  expect(entries(many((n) => `agent-${n}`))).toHaveLength(6);
  expect(
    entries(
      many(() => 'clerk'),
      { all: true },
    ),
  ).toHaveLength(50);
});

test.each(['../../escaped', '/etc/escaped', 'a/b', '..', 'CON', 'x'.repeat(400)])(
  'the id %s gets a page of its own inside the history',
  async (id) => {
    const team = new Scenario(finished('A', { keys: { id } }), '10m');
    await team.record();
    expect(team.list('audit-history').filter((name) => name !== 'audit-history/index.md')).toEqual([
      expect.stringMatching(/^audit-history\/dispatch\/[^/]{1,80}\.md$/),
    ]);
    expect(fs.readdirSync(team.outside)).toEqual(['team']);
  },
);

test('of agents with as much trouble, one with a FAIL is listed first', async () => {
  const team = new Scenario(
    { ...brief('A', { to: 'a' }), ...finished('B', { keys: { to: 'b' }, artifact: null }) },
    '2h',
  );
  const { rows } = summary(await team.audit()).find((block) => block.rows);
  expect(rows.map(([agent]) => agent)).toEqual(['b', 'a']);
});

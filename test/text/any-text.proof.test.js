import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseDocument, stringify } from 'yaml';
import { statusReader } from '../../src/model/status.js';
import { parseBounds } from '../../src/text/bounds.js';
import { readChecklist, readTaskLines } from '../../src/text/checklist.js';
import { parseJson, parseYaml } from '../../src/text/fields.js';
import { splitFrontMatter } from '../../src/text/front-matter.js';
import { readHeadings } from '../../src/text/lines.js';
import { hollowness } from '../../src/text/hollow.js';
import { measure } from '../../src/text/length.js';
import { withoutEmphasis } from '../../src/text/markup.js';
import { admissionIn } from '../../src/text/admission.js';
import { readLastMessage } from '../../src/text/last-message.js';
import { reportedFailure } from '../../src/text/reply.js';
import { countSections, missingSections } from '../../src/text/sections.js';
import { unfilledPlaceholders } from '../../src/text/template.js';
import { parseDuration, parseTime } from '../../src/text/time.js';

const SEEDED = { seed: 74, numRuns: 400 };
const MEGABYTE = 1 << 20;
const statusOf = statusReader();

function readEveryWay(text) {
  [parseYaml, parseJson, splitFrontMatter, parseBounds, parseDuration, countSections].forEach((read) => read(text));
  [readHeadings, readTaskLines, unfilledPlaceholders].forEach((read) => read(text, 1));
  ['a.md', 'a.ts'].forEach((path) => [
    hollowness(text, path),
    measure(text, 'words', path),
    measure(text, 'lines', path),
  ]);
  parseTime(text, 'local');
  missingSections(text, ['Risks', text]);
  reportedFailure(text, statusOf);
  [admissionIn, readLastMessage].forEach((read) => read(text));
  readChecklist(text, 1, { headings: ['Criteria'], markers: ['AC:BEGIN', 'AC:END'] });
}

const PIECES = [
  ...'\n \t#*_`~|<>[]{}()"\'\\:,-=&!@?.a1字',
  ...[
    '---\n',
    '```',
    '<!--',
    '-->',
    '- ',
    '- [ ] ',
    'a: ',
    '{{',
    '}}',
    '](',
    '&a ',
    '*a',
    'TODO',
    'Status: ',
    '2026-05-04',
  ],
];
const pieced = fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: 'max' }).map((pieces) => pieces.join(''));
const anyText = fc.oneof(pieced, fc.string({ unit: 'binary' }));

it('never throws', () => {
  fc.assert(fc.property(anyText, readEveryWay), SEEDED);
  fc.assert(
    fc.property(fc.anything(), (value) => void parseBounds(value)),
    SEEDED,
  );
});

it('leaves the meaning of well-formed YAML and JSON alone', () => {
  // One word broken by an escape, as in "a\n.a", is taken for a Windows path on purpose.
  const scalar = pieced.filter((text) => !/^(?:~|\s*)$/.test(text) && !/^\S*[\n\t]/.test(text));
  const key = fc.constantFrom('id', 'title', 'to', 'two words');
  const record = fc.dictionary(key, fc.oneof(scalar, fc.array(scalar), fc.array(fc.dictionary(key, scalar))));
  const roundTrips = (fields, collectionStyle) => {
    const options = { collectionStyle, doubleQuotedMinMultiLineLength: Infinity, blockQuote: false };
    const yaml = stringify(fields, options);
    // The package now and then writes what it cannot read itself.
    fc.pre(parseDocument(yaml).errors.length === 0);
    expect(parseYaml(yaml)).toEqual({ ok: true, fields });
    expect(parseJson(JSON.stringify(fields))).toEqual({ ok: true, fields });
  };
  fc.assert(fc.property(record, fc.constantFrom('block', 'flow'), roundTrips), SEEDED);
});

it('reads plain lines as the parser does', () => {
  const value = fc.oneof(pieced, fc.constantFrom('a', 'null', '"a"', "'a'", 'a b ', '1:2', '|+', ''));
  const line = fc
    .tuple(fc.constantFrom('a: ', 'b: ', 'c: ', 'd: ', '  e: ', '- '), value)
    .map((parts) => parts.join(''));
  const agrees = (lines) => {
    const text = lines.join('\n');
    // A comment in front turns the short cut off.
    expect(parseYaml(text).fields).toEqual(parseYaml(`#\n${text}`).fields);
  };
  fc.assert(fc.property(fc.array(line, { maxLength: 4 }), agrees), { ...SEEDED, numRuns: 1500 });
});

it('reads plain lists as the parser does', () => {
  const value = fc.constantFrom(
    ...['', 'a', 'a b', 'null', '@me', "'@me'", '"a, b"', 'a: b', 'a:', 'a #c', 'docs\\new.md', '1-2', '- a'],
    ...['[]', '[a]', '[a, b c]', '[a,]', '[a , b]', '[null]', '["a", \'b\']', '[WIP] a', '[[a]]', '[a:b]'],
  );
  const lead = fc.constantFrom(
    '  - ',
    '  - ',
    '- ',
    '  - p: ',
    '    q: ',
    '    title: ',
    '  q: ',
    '   - ',
    'b: ',
    'title: ',
  );
  const agrees = (lines, end) => {
    const text = `a:\n${lines.map((parts) => parts.join('')).join('\n')}${end}`;
    expect(parseYaml(text).fields).toEqual(parseYaml(`#\n${text}`).fields);
  };
  const lines = fc.array(fc.tuple(lead, value), { minLength: 1, maxLength: 3 });
  fc.assert(fc.property(lines, fc.constantFrom('', '\n', '\n\n'), agrees), { ...SEEDED, numRuns: 3000 });
});

it('reads a flat JSON record as it reads one that needs repair', () => {
  const pair = fc.tuple(
    fc.constantFrom('"a":', '"b": ', ' "a" :'),
    fc.constantFrom('"x"', '"y//z"', '1', '01', '"a\tb"'),
  );
  const agrees = (pairs, end) => {
    const text = `{${pairs.map((parts) => parts.join('')).join(',')}${end}`;
    expect(parseJson(text).fields).toEqual(parseJson(`/**/${text}`).fields);
  };
  fc.assert(fc.property(fc.array(pair, { maxLength: 3 }), fc.constantFrom('}', ',}', ' }\n', ''), agrees), SEEDED);
});

it('drops stars alike whether or not a line has other emphasis', () => {
  const line = fc.string({ unit: fc.constantFrom('*', '*', 'a', ' ', '/', '.'), maxLength: 9 });
  const agrees = (text) => `${withoutEmphasis(`${text} `)}a_b` === withoutEmphasis(`${text} a_b`);
  fc.assert(fc.property(line, agrees), { ...SEEDED, numRuns: 3000 });
});

it('reads back any instant in the spellings that programs print', () => {
  const instant = fc.integer({ min: 1e9, max: 2e9 }).map((seconds) => new Date(seconds * 1000));
  const readsBack = (date) => {
    for (const text of [date.toISOString(), date.toUTCString(), date.toString(), String(date.getTime())]) {
      expect(parseTime(text, 'local').at).toBe(date.getTime());
    }
  };
  fc.assert(fc.property(instant, readsBack), SEEDED);
});

it('never calls a document hollow once it holds a sentence of content', () => {
  const isSound = (rest) => hollowness(`The cache holds 40 entries.\n\n${rest}`, 'a.md') === undefined;
  fc.assert(fc.property(anyText, isSound), SEEDED);
});

// Quadratic work on any of these would outlast the time-out. A line costs more than a character, so fewer are needed.
describe('a long text', () => {
  it.each([
    ['', 'a'],
    ['', ' '],
    ['', '\n'],
    ['', '`'],
    ['', '*'],
    ['', '['],
    ['', '{{'],
    ['', '[a]('],
    ['', 'a <!-- '],
    ['# a', ' '],
    ['# ', '#'],
    ['<h1>', '<'],
    ['', '字'],
    ['a: ', '['],
    ['a: "', '\\'],
    ['a: [', '@a '],
    ['---\na: ', ': '],
    ['', '- '],
    ['- [ ] a\n', 'wrapped words\n'],
    ['', '# Risks and more\n'],
    ['', 'TODO: write this\n'],
    ['{"a":1', ',"a":1'],
  ])('of %j and then %j repeated is read in linear time', (start, piece) => {
    readEveryWay(`${start}${piece.repeat((piece.includes('\n') ? MEGABYTE / 8 : MEGABYTE) / piece.length)}x\n`);
  });

  it('of sound YAML is not refused for a value that spans its first pages', () => {
    const words = 'word '.repeat(10_000).trim();
    for (const value of [`"${words}"`, `[${words.replaceAll(' ', ', ')}]`, `|\n  ${words}`, `{b: [${words}]}`])
      expect(parseYaml(`a: ${value}\nz: 1`).fields.z).toBe('1');
  });

  it('of distinct keys is read in linear time', () => {
    const keys = Array.from({ length: MEGABYTE / 10 }, (_, n) => `k${n}: v`);
    expect(Object.keys(parseYaml(keys.join('\n')).fields)).toHaveLength(keys.length);
  });
});

import { describe, expect, it } from 'vitest';
import { parseJson, parseYaml } from '../../src/text/fields.js';
import { splitFrontMatter } from '../../src/text/front-matter.js';

const refusal = (cause) => ({ ok: false, cause: expect.stringMatching(cause) });

describe('YAML', () => {
  it.each([
    ['', {}],
    ['# only a comment\n', {}],
    ['id: 007\nv: 1.10\non: no\nAt: 2026-05-04', { id: '007', v: '1.10', on: 'no', At: '2026-05-04' }],
    ['a:\nb: null\nc: ~\nd: "null"\ne: ""', { a: null, b: null, c: null, d: 'null', e: '' }],
    ['to: Dm   # the designer\nurl: http://x.test/#top', { to: 'Dm', url: 'http://x.test/#top' }],
    ['a: 1\na: 1', { a: '1' }],
    ['a: &x [1]\nb: *x', { a: ['1'], b: ['1'] }],
    ['a: &x\n  p: 1\n  q: 1\nb:\n  <<: *x\n  q: 2', { a: { p: '1', q: '1' }, b: { p: '1', q: '2' } }],
    ['a: |\n  to: @x\n  \tkept\nb: 1', { a: 'to: @x\n\tkept\n', b: '1' }],
    ['a: "one\\ntwo"\nb: "caf\\u00e9.md"', { a: 'one\ntwo', b: 'café.md' }],
    ['path: "docs\\\\new.md"', { path: 'docs\\new.md' }],
    ['a: "wrapped\n  b: text"', { a: 'wrapped b: text' }],
    ['a: [\n  x, # first\n  y\n]', { a: ['x', 'y'] }],
    ['---\na: 1\n---\n', { a: '1' }],
    ['{"a": ["x"], "b": {"c": 1}}', { a: ['x'], b: { c: '1' } }],
  ])('reads %j as written', (text, fields) => expect(parseYaml(text)).toEqual({ ok: true, fields }));

  it.each([
    ['to: @ana # lead', { to: '@ana' }],
    ['to: [@ana, "@bo", @cy]', { to: ['@ana', '@bo', '@cy'] }],
    ['to:\n  - @ana\n  - @bo', { to: ['@ana', '@bo'] }],
    ['plan:\n- to: @ana\n  title: A: b\n- {to: @bo}', { plan: [{ to: '@ana', title: 'A: b' }, { to: '@bo' }] }],
    ["title: Fix: the parser's end:", { title: "Fix: the parser's end:" }],
    ['title: Fix: the\n  parser', { title: 'Fix: the parser' }],
    ['title: `init` hangs', { title: '`init` hangs' }],
    ['title: [WIP] Fix it', { title: '[WIP] Fix it' }],
    ['title: [WIP]', { title: '[WIP]' }],
    ['title: "Done" is wrong', { title: '"Done" is wrong' }],
    ["title: 'Tis the season", { title: "'Tis the season" }],
    ["title: 'It's late'", { title: expect.stringContaining("It's late") }],
    ['to: {{agent}}\nall: [{{a}}, b]', { to: '{{agent}}', all: ['{{a}}', 'b'] }],
    ['a: *.md\nb: [**/*.ts, src/*.{js,ts}]\nc:\n- *.csv', { a: '*.md', b: ['**/*.ts', 'src/*.{js,ts}'], c: ['*.csv'] }],
    ['a: [app/[id]/page.tsx]\nb: [id]/page.tsx', { a: ['app/[id]/page.tsx'], b: '[id]/page.tsx' }],
    ['a: "docs\\new.md"\nb: ["D:\\my app\\tests\\"]', { a: 'docs\\new.md', b: ['D:\\my app\\tests\\'] }],
    ['artifacts:\n  - "my docs\\new plan"', { artifacts: ['my docs\\new plan'] }],
    ['a: "matches \\d+"', { a: 'matches \\d+' }],
    ['a:\n\t- path: x\n\t\twords: 5\n\t-\tpath: y', { a: [{ path: 'x', words: '5' }, { path: 'y' }] }],
    ['words: >=500\nlines: >5\nchars: <=9', { words: '>=500', lines: '>5', chars: '<=9' }],
    ['to:Dm\nfrom：GM', { to: 'Dm', from: 'GM' }],
    ['a: -\nb: !important\nc: & more', { a: '-', b: '!important', c: '& more' }],
  ])('repairs %j', (text, fields) => expect(parseYaml(text)).toEqual({ ok: true, fields }));

  it.each([
    ['- a\n- b', /not a YAML mapping/],
    ['just words', /not a YAML mapping/],
    ['to: Dm\nid: 1\nto: C7', /"to" is given twice.*line 3/],
    ['id: 1\nartifacts: [docs/a.md', /not valid YAML.*line 2/],
    ['status: "do', /not valid YAML/],
    ['artifacts: "a.md", "b.md"', /not valid YAML/],
    ['to: Dm\n  from: GM', /not valid YAML/],
    ['a: 1\n---\nb: 2', /more than one/],
    ['a: &a [*a]', /refers to nothing/],
    [`a: ${'['.repeat(5000)}${']'.repeat(5000)}`, /nested/],
  ])('refuses malformed text, case %#', (text, cause) => expect(parseYaml(text)).toEqual(refusal(cause)));

  it('refuses aliases that multiply', () => {
    const levels = Array.from({ length: 30 }, (_, n) => `n${n + 1}: &n${n + 1} [*n${n}, *n${n}, *n${n}]`);
    expect(parseYaml(`n0: &n0 x\n${levels.join('\n')}`)).toEqual(refusal(/aliases/));
  });

  it('keeps __proto__ as an ordinary key', () => {
    const { fields } = parseYaml('__proto__:\n  status: done');
    expect([Object.keys(fields), fields.status]).toEqual([['__proto__'], undefined]);
  });
});

describe('JSON', () => {
  it.each([
    [' \n', {}],
    ['{"attempt": 2, "reason": "a\\n\\"b\\" // c"}', { attempt: 2, reason: 'a\n"b" // c' }],
    ['{"a": [1, 2,], /* why */ "b": 1, // note\n}', { a: [1, 2], b: 1 }],
    ['{"artifacts": ["docs\\new.md", "out\\a\\"]}', { artifacts: ['docs\\new.md', 'out\\a\\'] }],
    ['{"a": {"x": 1}, "b": {"x": 2}, "a": { "x": 1 },}', { a: { x: 1 }, b: { x: 2 } }],
  ])('reads %j', (text, fields) => expect(parseJson(text)).toEqual({ ok: true, fields }));

  it.each([
    ['{\n"status": "do', /breaks off.*line 2/],
    ['{"a": 1\n"b": 2}', /not valid JSON.*line 2/],
    ['{"a":,}', /not valid JSON/],
    ['["done"]', /not a JSON object/],
    ['null', /not a JSON object/],
    ['{"status": "done", "status": "failed"}', /"status" is given twice/],
  ])('refuses %j', (text, cause) => expect(parseJson(text)).toEqual(refusal(cause)));
});

describe('front matter', () => {
  it.each([
    ['---\nto: Dm\n---\nBody\n', 4],
    ['\n \n---  \nto: Dm\n--- \nBody\n', 6],
    ['---  # keys\n# who\nto: Dm\n...\nBody\n', 5],
  ])('is split from the body of %j', (text, bodyLine) => {
    expect(splitFrontMatter(text)).toEqual({ ok: true, fields: { to: 'Dm' }, body: 'Body\n', bodyLine });
  });

  it('may be empty, or end the file', () => {
    expect(splitFrontMatter('---\n---\nBody')).toMatchObject({ fields: {}, body: 'Body' });
    expect(splitFrontMatter('---\nTitle: Fix the lexer\n---')).toMatchObject({ fields: { Title: 'Fix the lexer' } });
  });

  it.each([
    'Body\n---\nto: Dm\n---\n',
    '---\n\nSome prose.\n\n---\n\nMore.\n',
    '---\n# Title\n\nSome prose.\n',
    '---\nNote: read this first.\n\nThen the rest.\n\n---\n',
    '---\n- one\n- two\n---\n',
    '---\n**To:** Dm\n---\n',
    '---\n注意：請先閱讀。\n\n然後開始。\n',
  ])('is not seen in %j', (body) =>
    expect(splitFrontMatter(body)).toEqual({ ok: true, fields: {}, body, bodyLine: 1 }),
  );

  it.each([
    ['---\nto: Dm\n\nWrite the plan.\n', /line 1 is never closed/],
    ['---\nTo: Dm\nFrom: GM', /never closed/],
    ['---\nto: Dm\n\nWrite the plan.\n\n---\n', /its front matter is not valid YAML.*line 4/],
    ['\n---\nto: Dm\nto: C7\n---\n', /"to".*line 4/],
  ])('is refused, by its line in the file, in %j', (text, cause) => {
    expect(splitFrontMatter(text)).toEqual(refusal(cause));
  });
});

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { finished, gist, withKeys, words } from '../support/files.js';
import { Scenario } from '../support/scenario.js';

const BRIEF = 'dispatch/archive/A.md';
const RECORD = 'dispatch/done/A.json';
const CLEAN =
  '---\nto: clerk\ndispatched: 2026-03-02T07:00:00Z\nartifacts:\n  - path: out/A.md\n    words: 800-1200\n---\n\nAdd it up.\n';
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const SAVED_AS = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'CR alone': (text) => text.replaceAll('\n', '\r'),
  'a byte-order mark': (text) => `\ufeff${text}`,
  'blank lines around it': (text) => `\n\n${text}\n\n`,
  'no final newline': (text) => text.trimEnd(),
  'trailing spaces': (text) => text.replaceAll('\n', '  \n'),
  'keys in capitals': (text) => text.replace(/\b[a-zA-Z]+(?="?:[ \n])/g, (key) => key.toUpperCase()),
};

/** Unit A with some files replaced, beside a sound unit that must never be affected. */
async function beside(files, spoil = () => {}) {
  const team = new Scenario({ ...finished('A'), ...finished('B'), ...files }, '10m');
  spoil(team);
  const { units } = await team.audit();
  expect(gist(units[1])).toBe('PASS');
  return units[0];
}

describe.each(Object.entries(SAVED_AS))('saved with %s', (_, save) => {
  test('a brief is read whole', async () => {
    expect(await beside({ [BRIEF]: save(CLEAN) })).toMatchObject({
      agent: 'clerk',
      dispatchedAt: '2026-03-02T07:00:00.000Z',
      verdict: 'PASS-with-deviation',
    });
  });

  test('a record is read whole', async () => {
    expect((await beside({ [RECORD]: save('{\n"status": "Blocked",\n"reason": "No key."\n}\n') })).reason).toContain(
      'No key.',
    );
  });

  test('a configuration is read whole', async () => {
    expect(gist(await beside({ 'a7sus4.yaml': save('grace: 1h\nsignalFloor: 3\n'), 'out/A.md': '' }))).toBe('open');
  });
});

test.each(['out\\A.md', './out/A.md', '"`out/A.md`"', 'out/A.md, out/B.md', '[out//A.md]', '/out/A.md'])(
  'artifacts: %s names the file',
  async (typed) => {
    const unit = await beside({ [BRIEF]: `---\nartifacts: ${typed}\n---\nAdd it up.\n`, 'out/A.md': '' });
    expect(gist(unit)).toBe('FAIL-silent-completion artifact-hollow');
  },
);

test('an ambiguous date is named, and not guessed at', async () => {
  const unit = await beside({ [BRIEF]: CLEAN.replace('2026-03-02T07:00:00Z', '02/03/2026') });
  expect(unit.dispatchedAt).toBeUndefined();
  expect(unit.reason).toMatch(/02\/03\/2026.*ambiguous/);
});

test('two spellings of one key that disagree are named', async () => {
  expect((await beside({ [BRIEF]: CLEAN.replace('to: clerk', 'to: clerk\nTo: lead') })).reason).toMatch(
    /"to" and "To"/,
  );
});

const replacing = (name, make) => (team) => make(team.remove(name).path(name), team);

test.each([
  ['a brief in UTF-16', { [BRIEF]: utf16(CLEAN) }, undefined, /A\.md cannot be read: it is not UTF-8/],
  ['a report in UTF-16', { 'out/A.md': utf16('TODO') }, undefined, /out\/A\.md cannot be read: it is not UTF-8/],
  ['a brief over 1 MiB', { [BRIEF]: CLEAN + words(200_000) }, undefined, /1 MiB/],
  ['a record over 1 MiB', { [RECORD]: { reason: words(200_000) } }, undefined, /1 MiB/],
  ['a record cut short', { [RECORD]: '{"status": "do' }, undefined, /A\.json cannot be read/],
  ['a record that is a list', { [RECORD]: '["done"]' }, undefined, /A\.json cannot be read/],
  ['a status that is no word', { [RECORD]: { status: { ok: true } } }, undefined, /status: expected text/],
  [
    'an artifact with no path',
    { [BRIEF]: '---\nartifacts:\n  - words: 5\n---\n' },
    undefined,
    /artifacts\[1\]\.path: expected a path/,
  ],
  [
    'a path out of the root',
    { [BRIEF]: '---\nartifacts: [../secret.md]\n---\n', '../secret.md': words(9) },
    undefined,
    /outside the root/,
  ],
  [
    'a glob out of the root',
    { [BRIEF]: '---\nartifacts: [../*.md]\n---\n', '../secret.md': words(9) },
    undefined,
    /outside the root/,
  ],
  [
    'a link out of the root',
    { '../secret.md': words(9) },
    replacing('out/A.md', (path) => fs.symlinkSync('../../secret.md', path)),
    /link, and it lies outside/,
  ],
  ['a link that loops', {}, replacing('out/A.md', (path) => fs.symlinkSync('A.md', path)), /loops/],
  ['a folder as an artifact', {}, replacing('out/A.md', (path) => fs.mkdirSync(path)), /not a regular file/],
  ['a folder as a record', {}, replacing(RECORD, (path) => fs.mkdirSync(path)), /not a regular file/],
  ['a pipe as an artifact', {}, replacing('out/A.md', (path) => execFileSync('mkfifo', [path])), /not a regular file/],
  ['a pipe as a brief', {}, replacing(BRIEF, (path) => execFileSync('mkfifo', [path])), /not a regular file/],
])('%s makes one unit unverifiable, and says why', async (_, files, spoil, says) => {
  const unit = await beside(files, spoil);
  expect(gist(unit)).toBe('unverifiable unreadable');
  expect(unit.reason).toMatch(says);
});

test('a link is followed inside the root, and to a place that is allowed', async () => {
  const linked = (target) => replacing('out/A.md', (path) => fs.symlinkSync(target, path));
  expect(gist(await beside({}, linked('B.md')))).toBe('PASS');
  expect(
    gist(await beside({ '../shelf/A.md': words(9), 'a7sus4.yaml': 'allow: ../shelf' }, linked('../../shelf/A.md'))),
  ).toBe('PASS');
});

test('a deliverable over 16 MiB is held to presence and freshness alone', async () => {
  expect(gist(await beside({ [BRIEF]: CLEAN, 'out/A.md': Buffer.alloc(17 << 20, 'sum ') }))).toBe('PASS');
});

test('an outbox that cannot be listed is not taken for an empty one', async () => {
  const team = new Scenario(finished('A', { keys: { artifacts: undefined } }), '10m').move(
    'dispatch/outbox',
    '../outbox',
  );
  fs.symlinkSync('../../outbox', team.path('dispatch/outbox'));
  const report = await team.audit();
  expect(gist(report.units[0])).toBe('unverifiable unreadable');
  expect(report.findings).toMatchObject([{ code: 'unreadable', subject: 'dispatch/outbox' }]);
});

test.skipIf(process.getuid?.() === 0)('a forbidden file is unreadable, not absent', async () => {
  expect((await beside({}, (team) => fs.chmodSync(team.path('out/A.md'), 0))).reason).toContain('permission is denied');
});

test("the auditor's own pages are never taken for deliverables", async () => {
  const team = new Scenario(
    finished('sums', { keys: { artifacts: undefined }, body: 'Write the totals to index.md.', artifact: null }),
    '10m',
  );
  await team.look();
  expect(team.list('audit-history')).toContain('audit-history/index.md');
  expect(await team.restart().look()).toEqual({ sums: 'FAIL-silent-completion artifact-missing' });
});

test('a folder that cannot be listed is a sign only of the layout that names it', async () => {
  const team = new Scenario({ '../elsewhere/a.md': 'Text.' });
  fs.symlinkSync('../elsewhere', team.path('dispatch'));
  expect(await team.audit()).toMatchObject({ layouts: ['dispatch'], findings: [{ code: 'unreadable' }] });
});

test.runIf(process.platform === 'linux')('a brief whose name or folder is in Latin-1 is audited', async () => {
  const team = new Scenario();
  const write = (name, text) => {
    const path = Buffer.concat([Buffer.from(`${team.root}/`), Buffer.from(name, 'latin1')]);
    fs.mkdirSync(path.subarray(0, path.lastIndexOf('/')), { recursive: true });
    fs.writeFileSync(path, text);
    fs.utimesSync(path, new Date(team.ago('2h')), new Date(team.ago('2h')));
  };
  const text = withKeys({ artifacts: ['out/menu.md'], signals: ['done'] });
  for (const name of ['w/café', 'José/T-1', 'w/thé', 'w/thè']) write(`dispatch/inbox/${name}.md`, text);
  write('dispatch/done/café.json', '{}');
  expect(await team.look()).toEqual({
    'caf\ufffd': 'FAIL-silent-completion artifact-missing',
    'T-1': 'stalled stalled',
    'th\ufffd': 'unverifiable unreadable',
  });
  expect(team.read('team-status')).toContain('2 names that are not UTF-8');
});

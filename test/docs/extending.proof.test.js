import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { finished, gists } from '../support/files.js';
import { PROJECT, Scratch } from '../support/scratch.js';
import { sourceCopy } from '../support/source-copy.js';

/** Each added line goes after the line that starts as the one above it does. */
function applyDiff(copy, [header, ...lines]) {
  const name = header.slice('--- '.length);
  const text = copy.read(name).split('\n');
  let at;
  for (const line of lines) {
    if (line.startsWith('+')) text.splice(++at, 0, line.slice(1));
    else at = text.findIndex((old) => old.startsWith(line.slice(1)));
    expect(at, `${name}: ${line}`).toBeGreaterThanOrEqual(0);
  }
  copy.write({ [name]: text.join('\n') });
}

test("the page's examples compile, and do what it says", { timeout: 300_000 }, () => {
  const copy = sourceCopy();
  const page = fs.readFileSync(`${PROJECT}/docs/internals/extending.md`, 'utf8');
  for (const [, language, code] of page.matchAll(/^```(ts|diff)\n([^]*?)\n```/gm)) {
    if (language === 'diff') applyDiff(copy, code.split('\n'));
    else copy.write({ [/^\/\/ (\S+)/.exec(code)[1]]: code });
  }
  expect(copy.tool('tsc')).toMatchObject({ status: 0, stdout: '' });
  copy.write({
    'dist/bin/layouts.json': fs.readFileSync(`${PROJECT}/dist/bin/layouts.json`),
    'record.js': `import { open } from './dist/app/open.js';
      const app = open(process.argv[2]);
      await app.audit({ record: true });
      console.log(JSON.stringify(await app.history()));`,
  });

  const keys = { deadline: '2h' };
  const team = new Scratch({ ...finished('A'), ...finished('B', { keys }), 'ci/B.txt': 'failed\n' }, '1h');
  const record = () => gists(JSON.parse(execFileSync(process.execPath, [copy.path('record.js'), team.root])));
  expect(record()).toEqual({ A: 'PASS no-deadline', B: 'FAIL-silent-completion ci-failed' });
  team.write({ 'ci/A.txt': 'failed\n', 'ci/B.txt': 'passed\n' });
  expect(record()).toEqual({ A: 'PASS no-deadline', B: 'PASS' });
});

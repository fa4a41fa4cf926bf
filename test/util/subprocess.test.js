import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { envWithout, runSubprocess } from '../../src/util/subprocess.js';

const run = (script, options) =>
  runSubprocess(['sh', '-c', script], { cwd: tmpdir(), timeout: 60_000, maxOutput: 1000, ...options });

function scratchFolder() {
  const folder = fs.mkdtempSync(join(tmpdir(), 'a7-subprocess-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

const until = (check) => vi.waitFor(check, { timeout: 20_000 });

test('passes input and environment, and returns the status and both streams', async () => {
  const env = { ...envWithout(/^HOME$/), WORD: 'there' };
  const result = await run('cat; printf "$WORD$HOME" >&2; exit 3', { input: 'hello', env });
  expect(result).toEqual({ ended: 'exited', code: 3, stdout: Buffer.from('hello'), stderr: Buffer.from('there') });
  expect(await run('kill -TERM $$')).toMatchObject({ ended: 'exited', code: 'SIGTERM' });
});

test('a program that cannot start is a result, not an error', async () => {
  const options = { cwd: tmpdir(), timeout: 60_000 };
  expect(await runSubprocess(['/no/such/program'], options)).toMatchObject({ ended: 'not-started', cause: 'ENOENT' });
  expect(await runSubprocess([], options)).toMatchObject({ ended: 'not-started' });
});

test('output over the limit kills the program, or leaves its tail', async () => {
  expect(await run('yes')).toMatchObject({ ended: 'too-much-output' });
  expect(await run('printf 1234', { maxOutput: 4 })).toMatchObject({ ended: 'exited', stdout: Buffer.from('1234') });
  const tail = Buffer.from('99999\n100000\n');
  const result = await run('seq 100000; seq 100000 >&2', { maxOutput: tail.length, onOverflow: 'keep-tail' });
  expect(result).toEqual({ ended: 'exited', code: 0, stdout: tail, stderr: tail });
});

test('a time-out ends a program that hangs, and a background process does not delay one that exits', async () => {
  expect(await run('sleep 600', { timeout: 50 })).toMatchObject({ ended: 'timed-out' });
  expect(await run('sleep 600 & printf done')).toMatchObject({ ended: 'exited', stdout: Buffer.from('done') });
});

test('an abort kills the whole process group, and starts nothing afterwards', async () => {
  const [cwd, stop] = [scratchFolder(), new AbortController()];
  await run('mkfifo pipe', { cwd });
  const running = run('(touch started; exec sleep 600) > pipe & wait', { cwd, signal: stop.signal });
  // The pipe reaches its end only when the background process has died.
  const rest = fs.promises.readFile(join(cwd, 'pipe'), 'utf8');
  await until(() => fs.statSync(join(cwd, 'started')));
  stop.abort();
  expect([(await running).ended, await rest]).toEqual(['aborted', '']);
  expect(await run('touch again', { cwd, signal: stop.signal })).toMatchObject({ ended: 'aborted' });
  expect(fs.existsSync(join(cwd, 'again'))).toBe(false);
});

test('when output is discarded, a background process outlives the program', async () => {
  const cwd = scratchFolder();
  const script = '(for i in $(seq 200); do test -e go && break; sleep 0.1; done; touch done) &';
  expect(await run(script, { cwd, maxOutput: undefined })).toMatchObject({ ended: 'exited', code: 0 });
  fs.writeFileSync(join(cwd, 'go'), '');
  await until(() => expect(fs.existsSync(join(cwd, 'done'))).toBe(true));
});

/** A program that starts `sleep` in a session of its own, with the pipe open, and then runs `then`. */
const detaching = (options, then) => [
  process.execPath,
  '-e',
  `const stdio = ['ignore', 'inherit', fs.openSync('pipe', 'w')];
   child_process.spawn('/bin/sleep', ['600'], { detached: true, stdio, ...${JSON.stringify(options)} }).unref();
   fs.writeFileSync('started', '');
   ${then}`,
];

test.each([
  ['in a session of its own', detaching({}, 'setInterval(() => {}, 1000)')],
  ['in a session of its own, with no environment', detaching({ env: {} }, 'setInterval(() => {}, 1000)')],
  ['whose parent has exited', ['sh', '-c', '"$@" && touch orphaned; sleep 600', 'sh', ...detaching({}, '')]],
])('an abort kills a descendant %s, and no process of another run', async (name, command) => {
  const [cwd, stop] = [scratchFolder(), new AbortController()];
  await run('mkfifo pipe', { cwd });
  const other = run('until test -e go; do sleep 0.05; done', { cwd });
  const running = runSubprocess(command, { cwd, timeout: 60_000, signal: stop.signal });
  const rest = fs.promises.readFile(join(cwd, 'pipe'), 'utf8');
  await until(() => fs.statSync(join(cwd, name.includes('exited') ? 'orphaned' : 'started')));
  stop.abort();
  expect([(await running).ended, await rest]).toEqual(['aborted', '']);
  fs.writeFileSync(join(cwd, 'go'), '');
  expect(await other).toMatchObject({ ended: 'exited', code: 0 });
});

test('a descendant in its own session that holds the output open is killed when the program exits', async () => {
  const cwd = scratchFolder();
  await run('mkfifo pipe', { cwd });
  const running = runSubprocess(detaching({}, ''), { cwd, timeout: 60_000, maxOutput: 1000 });
  expect(await fs.promises.readFile(join(cwd, 'pipe'), 'utf8')).toBe('');
  expect(await running).toMatchObject({ ended: 'exited', code: 0 });
});

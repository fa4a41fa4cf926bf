import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { withCommands } from '../../src/report/commands.js';
import { toTerminal } from '../../src/report/terminal.js';
import { finished, withKeys } from '../support/files.js';
import { Scratch } from '../support/scratch.js';

const commandsIn = (text) => Array.from(text.matchAll(/`([^`]*a7sus4\.cjs [^`]*)`/g), ([, command]) => command);
const paste = (command, cwd) =>
  execFileSync('/bin/sh', ['-c', command], { cwd, env: { PATH: process.env.PATH }, encoding: 'utf8' });

test('the commands in a report and on a page run as shown, where none is installed', async () => {
  const files = { ...finished("Dm's 1", { artifact: null }), 'board/B-1.md': withKeys({ status: 'shipped' }) };
  const team = new Scratch(files, '1h');
  const { stdout } = await team.start(['audit', 'team', '--record', '--home', 'home'], { cwd: team.outside }).ended;
  expect(commandsIn(stdout).map((command) => paste(command, team.outside))).toEqual([
    expect.stringContaining('name: board'),
    expect.stringMatching(/^Dm's 1[^]*recorded, attempt 1/),
  ]);
  const [onPage] = commandsIn(team.read('../home/wiki/A7sus4/status-unknown.md'));
  expect(paste(onPage, team.root)).toContain('name: board');
});

test('a command is kept on one line, and audited text makes none with more than plain words', () => {
  const line = () => ({ program: ['node', 'a7.cjs'], flags: ['--root', 'my team'] });
  const shown = (paragraph) => toTerminal(withCommands([{ paragraph }], line), { width: 40, colour: false });
  expect(shown('To find the cause, run `a7sus4 doctor`.')).toContain('\n`node a7.cjs doctor --root "my team"`.');
  expect(shown('`a7sus4 demo`')).toBe('`node a7.cjs demo`\n');
  expect(shown('`a7sus4 status; date`')).toBe('`a7sus4 status; date`\n');
});

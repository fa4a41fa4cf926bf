import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { shellLine } from '../../src/util/shell-quote.js';
import { invocationFrom } from '../../src/workspace/invocation.js';
import { Scratch } from '../support/scratch.js';

const MAIN = 'dist/bin/a7sus4.cjs';
const NODE_FOLDER = path.dirname(process.execPath);

/** Puts a package that only says where it is at `folder`, with links to it, and runs the line that is chosen for it. */
function installed(folder, { links = {}, onPath = [], node = process.execPath } = {}) {
  const team = new Scratch({ [`${folder}/${MAIN}`]: '#!/usr/bin/env node\nconsole.log(__filename);\n' });
  fs.chmodSync(team.path(`${folder}/${MAIN}`), 0o755);
  for (const [link, target] of Object.entries(links)) {
    fs.mkdirSync(path.dirname(team.path(link)), { recursive: true });
    fs.symlinkSync(team.path(target), team.path(link));
  }
  const searchPath = [...onPath.map((one) => team.path(one)), NODE_FOLDER].join(path.delimiter);
  const { kind, argv } = invocationFrom(team.root, { folder: team.path(folder), node, searchPath });
  const line = shellLine(argv);
  const ran = execFileSync('/bin/sh', ['-c', `exec ${line}`], { cwd: team.root, env: { PATH: searchPath } });
  expect(String(ran).trim()).toBe(team.path(`${folder}/${MAIN}`));
  return `${kind}: ${line.replaceAll(team.outside, '')}`;
}

describe('the way to invoke an installation', () => {
  it('is a relative path for a dependency, even while npm has its bin on the PATH', () => {
    const links = { 'node_modules/.bin/a7sus4': `node_modules/a7sus4/${MAIN}` };
    expect(installed('node_modules/a7sus4', { links, onPath: ['node_modules/.bin'] })).toBe(
      `local: node node_modules/a7sus4/${MAIN}`,
    );
  });

  it('reaches a dependency of the project above the team', () => {
    expect(installed('../node_modules/a7sus4')).toBe(`local: node ../node_modules/a7sus4/${MAIN}`);
  });

  it("goes through a package manager's link, whose target changes with the version", () => {
    const store = 'node_modules/.pnpm/a7sus4@0.1.0/node_modules/a7sus4';
    expect(installed(store, { links: { 'node_modules/a7sus4': store } })).toBe(
      `local: node node_modules/a7sus4/${MAIN}`,
    );
  });

  it('is the bare name for a global install on the PATH', () => {
    const folder = '../usr/lib/node_modules/a7sus4';
    const links = { '../usr/bin/a7sus4': `${folder}/${MAIN}` };
    expect(installed(folder, { links, onPath: ['../usr/bin'] })).toBe('global: a7sus4');
    expect(installed(folder, { links })).toBe(`checkout: node /usr/lib/node_modules/a7sus4/${MAIN}`);
  });

  it('is not the bare name when that would run something else', () => {
    expect(installed('../mine', { links: { '../bin/a7sus4': process.execPath }, onPath: ['../bin'] })).toBe(
      `checkout: node /mine/${MAIN}`,
    );
  });

  it("is the path into npx's cache, whose bin is on the PATH only for now", () => {
    const modules = '../.npm/_npx/0a1b/node_modules';
    const links = { [`${modules}/.bin/a7sus4`]: `${modules}/a7sus4/${MAIN}` };
    expect(installed(`${modules}/a7sus4`, { links, onPath: [`${modules}/.bin`] })).toBe(
      `npx: node /.npm/_npx/0a1b/node_modules/a7sus4/${MAIN}`,
    );
  });

  it('quotes whatever a shell would misread', () => {
    expect(installed("../my $tools/it's `here`")).toBe(`checkout: node '/my $tools/it'\\''s \`here\`/${MAIN}'`);
    expect(installed('-tools/a7')).toBe(`checkout: node ./-tools/a7/${MAIN}`);
  });

  it('names the running Node when the PATH has another', () => {
    expect(installed('../a7', { links: { '../bin/node': '/bin/sh' }, onPath: ['../bin'] })).toBe(
      `checkout: ${shellLine([process.execPath])} /a7/${MAIN}`,
    );
  });

  it('is refused when a path has a line break', () => {
    expect(() => shellLine(['node', '/a\nb'])).toThrow(/line break/);
  });
});

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { finished } from '../../support/files.js';
import { PROJECT, Scratch } from '../../support/scratch.js';

const FOUND_AT = 'agent-A7sus4/.claude/skills/audit-cycle/SKILL.md';
const read = (name) => fs.readFileSync(path.join(PROJECT, name), 'utf8');
const skill = read('skills/audit-cycle/SKILL.md');

/** The commands in the skill's shell blocks, a here-document being one. */
const commandsOf = (text) =>
  [...text.matchAll(/^```sh\n([^]*?)^```/gm)].flatMap(([, block]) => block.match(/^.*<<'(\w+)'\n[^]*?^\1$|^.+$/gm));

const shell = (team, command, cwd, env = {}) =>
  spawnSync('/bin/sh', ['-c', command], {
    cwd,
    encoding: 'utf8',
    env: { PATH: process.env.PATH, HOME: team.outside, ...env },
  });

describe('the audit-cycle skill', () => {
  it('meets the Agent Skills standard, and is where a coding agent in the checkout looks', () => {
    const { name, description } = parse(/^---\n([^]*?)\n---\n/.exec(skill)[1]);
    expect(name).toBe('audit-cycle');
    expect(description).toMatch(/^.{1,1024}$/);
    expect(read(FOUND_AT)).toBe(skill);
  });

  it('names commands that, run in order after init, carry a finding to its channel and the work-log', async () => {
    const team = new Scratch({ ...finished('T-1'), ...finished('T-2', { artifact: null }) }, '5m');
    await team.run('init');
    const results = commandsOf(team.read(FOUND_AT)).map((command) => {
      const { status, stdout, stderr } = shell(team, command.replace('UNIT', 'T-2'), team.path('agent-A7sus4'));
      expect([command, status <= 1, stderr]).toEqual([command, true, '']);
      return stdout;
    });
    expect(results.join('')).toMatch(/not alive[^]*live-monitor[^]*FAIL-silent-completion[^]*"cause":"execution"/);
    expect(team.read('team-status/A7sus4.md')).toContain('T-2');
    expect(team.read('agent-A7sus4/work-log')).toMatch(/FAIL-silent-completion[^]*- Audit cycle: NOTE\n$/);
  }, 240_000);

  it('reaches the team that the Procfile watches, from the identity in the checkout', () => {
    const team = new Scratch(finished('T-1'), '5m');
    const env = { A7_ROOT: team.root, A7_HOME: team.path('../a home') };
    const { status } = shell(team, './a7sus4 audit --record', path.join(PROJECT, 'agent-A7sus4'), env);
    expect([status, team.read('../a home/audit-history/index.md')]).toEqual([0, expect.stringContaining('T-1')]);
  });
});

it('the identity names only commands that exist', async () => {
  const { stdout } = await new Scratch().run('--help');
  const named = [...read('agent-A7sus4/CLAUDE.md').matchAll(/`(?:a7sus4 ([a-z]+)|(ack|override))`/g)];
  expect(named.length).toBeGreaterThan(0);
  for (const [, full, bare] of named) expect(stdout).toMatch(new RegExp(`^ +${full ?? bare} `, 'm'));
});

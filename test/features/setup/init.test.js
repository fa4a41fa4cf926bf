import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { parse } from 'yaml';
import { describe, expect, it } from 'vitest';
import { configSchema } from '../../../src/config/schema.js';
import { applyChange } from '../../../src/features/setup/changes.js';
import { invocationFrom } from '../../../src/workspace/invocation.js';
import { shortPath } from '../../../src/workspace/paths.js';
import { planSetup, survey } from '../../../src/features/setup/plan.js';
import { brief, finished, gists } from '../../support/files.js';
import { eventually, Scratch } from '../../support/scratch.js';
import { NF, startGroup } from './runners.js';

const contents = (team) => Object.fromEntries(team.list().map((name) => [name, team.read(name)]));

async function init({ place }, invocation = invocationFrom(place.root)) {
  const found = await survey(place);
  const { changes, notes } = planSetup(place, found, invocation);
  changes.forEach(applyChange);
  const actions = Object.fromEntries(changes.map(({ file, action }) => [shortPath(place.root, file), action]));
  return { ...found, actions, notes: notes.join('\n') };
}

describe('init', () => {
  it('names the layouts that it finds, and keeps to them in the configuration', async () => {
    const team = new Scratch({ ...brief('T-1'), ...brief('T-2'), 'handoff/inbox/H-1.md': 'Check the totals.\n' });
    const { code, stdout } = await team.run('init');
    expect([code, stdout]).toEqual([0, expect.stringContaining('dispatch (2 units), handoff (1 unit)')]);
    expect(parse(team.read('a7sus4.yaml'))).toEqual({ layouts: ['dispatch', 'handoff'] });
    expect(team.list('dispatch/done')).toEqual([]);
  });

  it('says so when no layout fits, and sets up the native one', async () => {
    const team = new Scratch();
    expect((await team.run('init')).stdout).toContain('No layout fits');
    expect(await team.json('audit')).toMatchObject({ layouts: ['dispatch'], units: [], findings: [] });
  });

  it('writes nothing in a dry run, and plans what it then does', async () => {
    const team = new Scratch({ Procfile: 'web: serve\n' });
    const { files, dryRun } = await team.json('init', '--dry-run');
    expect([dryRun, fs.readdirSync(team.root), team.read('Procfile')]).toEqual([true, ['Procfile'], 'web: serve\n']);
    expect(Object.fromEntries(files.map(({ path, action }) => [path, action]))).toEqual((await init(team)).actions);
  });

  it('changes nothing the second time', async () => {
    const team = new Scratch({ Procfile: 'web: serve', '.gitignore': 'dist\r\n' });
    await init(team);
    const before = contents(team);
    const { actions, notes } = await init(team);
    expect([new Set(Object.values(actions)), notes, contents(team)]).toEqual([new Set(['keep']), '', before]);
  });

  it("keeps the team's own settings, identity and skill, even empty ones", async () => {
    const own = {
      'a7sus4.yml': 'layouts: [board]\n',
      'agent-A7sus4/CLAUDE.md': 'Be brief.\n',
      'skills/audit-cycle/SKILL.md': '',
    };
    const team = new Scratch(own);
    const { source, notes } = await init(team);
    expect(contents(team)).toMatchObject(own);
    expect([source, team.read('a7sus4.yaml'), team.list('dispatch')]).toEqual(['configured', '', []]);
    expect(notes).toContain('agent-A7sus4/CLAUDE.md is kept, and differs');
  });

  it('comments out only settings that are valid, and shows the real defaults', async () => {
    const team = new Scratch();
    await init(team);
    const all = configSchema.parse(parse(team.read('a7sus4.yaml').replace(/^# (?= *\w+:)/gm, '')));
    const { grace, stallAfter, signalFloor } = configSchema.parse({});
    expect(all).toMatchObject({ grace, stallAfter, signalFloor, notify: { command: ['./page-me.sh'] } });
  });

  it('has git ignore the state and nothing else of the auditor', async () => {
    const team = new Scratch({ 'agent-A7sus4/state/x.db': '', 'agent-A7sus4/work-log/day.md': '' });
    await init(team);
    const git = (...args) =>
      String(execFileSync('git', args, { cwd: team.root, env: { PATH: process.env.PATH, HOME: team.outside } }));
    git('init', '--quiet', '--initial-branch=main');
    expect(git('ls-files', '--others', '--ignored', '--exclude-standard')).toBe('agent-A7sus4/state/x.db\n');
  });

  it('adds to a linked file through its link, and keeps its permissions', async () => {
    const team = new Scratch({ 'Procfile.dev': 'web: serve\n' });
    fs.chmodSync(team.path('Procfile.dev'), 0o660);
    fs.symlinkSync('Procfile.dev', team.path('Procfile'));
    await init(team);
    expect(team.read('Procfile.dev')).toMatch(/^web: serve\na7sus4: exec /);
    expect(fs.statSync(team.path('Procfile')).mode & 0o777).toBe(0o660);
  });

  it('skips what it cannot safely write, says why, and does the rest', async () => {
    const utf16 = Buffer.from('\ufeffweb: serve\r\n', 'utf16le');
    const team = new Scratch({ Procfile: utf16, skills: 'a list', '../shared.env': 'A=1\n' });
    fs.symlinkSync('../shared.env', team.path('.overmind.env'));
    fs.symlinkSync('../nowhere', team.path('.gitignore'));
    const { actions, notes } = await init(team);
    expect(notes).toMatch(/is not a folder[^]*link to nothing[^]*not UTF-8[^]*points outside/);
    expect([fs.readFileSync(team.path('Procfile')), team.read('../shared.env')]).toEqual([utf16, 'A=1\n']);
    expect(actions).toMatchObject({ Procfile: 'skip', 'agent-A7sus4/CLAUDE.md': 'create' });
  });

  it('refuses a broken configuration before it writes anything', async () => {
    const team = new Scratch({ 'a7sus4.yaml': 'grase: 1s\n' });
    await expect(init(team)).rejects.toThrow('grase');
    expect(team.list()).toEqual(['a7sus4.yaml']);
  });

  it("warns that npx's cache does not last", async () => {
    const { notes } = await init(new Scratch(), { kind: 'npx', argv: ['node', '/cache/main.js'] });
    expect(notes).toContain("npx's cache");
  });

  it('writes a line that nf runs, and that keeps a home elsewhere', async () => {
    const team = new Scratch(finished('T-1'), '1m');
    const [before, home] = [team.list(), team.path("../the auditor's home")];
    await init({ place: { root: team.root, home } });

    const nf = startGroup(team, [NF, 'start']);
    await eventually(() => expect(nf.output).toMatch(/INFO: Watching 1 unit/));
    nf.kill('SIGINT');
    await nf.ended;
    expect(nf.hasSurvivors()).toBe(false);
    const recorded = execFileSync(`${home}/agent-A7sus4/a7sus4`, ['history', '--json'], { cwd: '/' });
    expect(gists(JSON.parse(recorded))).toEqual({ 'T-1': 'PASS' });
    expect(team.list()).toEqual([...before, '.overmind.env', 'Procfile'].sort());
  });
});

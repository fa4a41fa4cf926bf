import { execFileSync, spawn } from 'node:child_process';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { parse, stringify } from 'yaml';
import { withKeys } from '../support/files.js';
import { eventually, PROJECT, Scratch } from '../support/scratch.js';

export const STUDIO = path.join(PROJECT, 'dist/studio/main.js');
export const AGENT = { command: [process.execPath, path.join(PROJECT, 'test/studio/agent.js')] };

export const item = (id, keys = {}, body = undefined) => ({
  [`board/${id}.md`]: withKeys({ to: 'writer', status: 'to do', ...keys }, body),
});

export const goal = (id, plan, keys = {}) => ({ [`board/${id}.md`]: withKeys({ status: 'to do', plan, ...keys }) });

export const step = (to, name, more = {}) => ({ to, title: `Settle ${name}`, artifacts: [`out/${name}.md`], ...more });

/** A team whose roles are scripted agents, and the built studio run on it. A launch ends when its folder goes. */
export class Workshop extends Scratch {
  constructor(files = {}, { script = {}, roles = {}, ...settings } = {}) {
    super(files);
    const all = { writer: AGENT, coder: AGENT, lead: AGENT, ana: {}, ...roles };
    this.write({
      'studio.yaml': stringify({ roles: all, orchestrator: 'lead', backoff: '50ms', repo: 'shop', ...settings }),
      '../script.json': script,
    });
  }

  studio(args, input = '') {
    const child = spawn(process.execPath, [STUDIO, ...args], {
      cwd: this.root,
      env: { PATH: process.env.PATH, HOME: this.outside, TZ: 'UTC' },
    });
    child.output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => (child.output[name] += text));
    child.stdin.on('error', () => {}).end(input);
    child.ended = new Promise((resolve) => child.on('close', (code) => resolve({ code, ...child.output })));
    onTestFinished(() => (child.kill('SIGKILL'), child.ended));
    return child;
  }

  /** What git prints, run in the root with the home that the studio's agents have. */
  gitOutput(...args) {
    const env = { PATH: process.env.PATH, HOME: this.outside };
    return execFileSync('git', args, { cwd: this.root, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  git(...args) {
    this.gitOutput(...args);
    return this;
  }

  /** Makes the root a repository, with all that is in it committed on `main`. */
  commit() {
    this.write({ '../.gitconfig': '[user]\nname = Ana\nemail = ana@example.com\n' });
    return this.git('init', '-b', 'main').git('add', '-A').git('commit', '-m', 'Begin');
  }

  do(...args) {
    return this.studio(args).ended;
  }

  /** Runs the studio until nothing moves. */
  async settle() {
    const result = await this.do('run', '--until-idle');
    expect(result.code, result.stderr).toBeLessThan(2);
    return result;
  }

  /** Each piece of work as `state: why`, by id. */
  async standings() {
    const { work } = JSON.parse((await this.do('status', '--json')).stdout);
    return Object.fromEntries(work.map(({ id, state, why }) => [id, `${state}: ${why}`]));
  }

  keys(id) {
    return parse(this.read(`board/${id}.md`).split(/^---\r?$/m)[1] ?? '');
  }

  edit(name, from, to) {
    expect(this.read(name)).toMatch(from);
    return this.write({ [name]: this.read(name).replace(from, to) });
  }

  events() {
    return this.read('../agents.jsonl')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  starts(unit = undefined) {
    return this.events().filter((one) => one.event === 'start' && (unit === undefined || one.unit === unit));
  }

  /** Every launch so far, as `role unit`. */
  launches() {
    return this.starts().map(({ role, unit }) => `${role} ${unit}`);
  }

  /** Waits for the nth launch on a unit. */
  async started(unit, nth = 1) {
    await eventually(() => expect(this.starts(unit).length, `launches on ${unit}`).toBeGreaterThanOrEqual(nth));
    return this.starts(unit)[nth - 1];
  }

  reaches(id, keys) {
    return eventually(() => expect(this.keys(id)).toMatchObject(keys));
  }
}

import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, vi } from 'vitest';
import { liveness } from '../../src/store/heartbeat.js';
import { parseDuration } from '../../src/text/time.js';

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = path.join(PROJECT, 'dist/bin/a7sus4.cjs');

/** Retries an assertion until it holds. The limit is generous, since it only bounds a failure. */
export const eventually = (check) => vi.waitFor(check, { timeout: 45_000, interval: 50 });

/** A team's folder that lasts for one test, and the built program run against it. */
export class Scratch {
  #children = [];

  constructor(files = {}, age = undefined) {
    this.outside = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'a7-test-')));
    this.root = path.join(this.outside, 'team');
    this.place = { root: this.root, home: this.root };
    fs.mkdirSync(this.root);
    onTestFinished(() => this.#dispose());
    if (Object.keys(files).length > 0) this.write(files, age);
  }

  now() {
    return Date.now();
  }

  /** The time `age` (such as '2h') before now, as a brief would state it. */
  ago(age) {
    return new Date(this.now() - parseDuration(age)).toISOString();
  }

  path(name) {
    return path.resolve(this.root, name);
  }

  /** Writes files by their paths from the root, last changed `age` ago. Objects are written as JSON. */
  write(files, age = undefined) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(
        this.path(name),
        typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
      );
      if (age) fs.utimesSync(this.path(name), new Date(this.ago(age)), new Date(this.ago(age)));
    }
    return this;
  }

  move(from, to) {
    fs.mkdirSync(path.dirname(this.path(to)), { recursive: true });
    fs.renameSync(this.path(from), this.path(to));
    return this;
  }

  remove(name) {
    fs.rmSync(this.path(name), { recursive: true });
    return this;
  }

  /** The paths of the files in a folder, at any depth. */
  list(folder = '.') {
    if (!fs.existsSync(this.path(folder))) return [];
    const names = fs.readdirSync(this.path(folder), { recursive: true }).map((name) => path.posix.join(folder, name));
    return names.filter((name) => fs.lstatSync(this.path(name), { throwIfNoEntry: false })?.isFile()).sort();
  }

  /** A file's text, or that of all the files in a folder. Empty if there is none. */
  read(name) {
    const isFile = fs.statSync(this.path(name), { throwIfNoEntry: false })?.isFile();
    return (isFile ? [name] : this.list(name)).map((file) => fs.readFileSync(this.path(file), 'utf8')).join('\n');
  }

  /** Starts the program. `output` fills as it runs, and `ended` resolves to `{ code, stdout, stderr }`. */
  start(args, { input = '', env = {}, cwd = this.root } = {}) {
    const child = spawn(process.execPath, [BIN, ...args], {
      cwd,
      env: { PATH: process.env.PATH, HOME: this.outside, TZ: 'UTC', ...env },
    });
    child.output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (child.output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (child.output.stderr += text));
    child.stdin.on('error', () => {});
    if (input !== null) child.stdin.end(input);
    child.ended = new Promise((resolve) => child.on('close', (code) => resolve({ code, ...child.output })));
    this.#children.push(child);
    return child;
  }

  run(...args) {
    return this.start(args).ended;
  }

  async json(...args) {
    const { code, stdout, stderr } = await this.run(...args, '--json');
    expect(code, stderr).toBeLessThan(2);
    return JSON.parse(stdout);
  }

  /** What `a7sus4 status` would say. */
  status(place = this.place) {
    return liveness(place, this.now());
  }

  /** Starts a monitor, and waits until it is alive. */
  async watch(...args) {
    const monitor = this.start(['watch', ...args]);
    const home = args.includes('--home') ? this.path(args[args.indexOf('--home') + 1]) : this.root;
    await eventually(() =>
      expect(this.status({ ...this.place, home }).alive, JSON.stringify(monitor.output)).toBe(true),
    );
    return monitor;
  }

  async #dispose() {
    for (const child of this.#children) child.kill('SIGKILL');
    await Promise.all(this.#children.map((child) => child.ended));
    fs.rmSync(this.outside, { recursive: true, force: true, maxRetries: 5 });
  }
}

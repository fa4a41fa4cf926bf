import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const START = Date.parse('2026-03-02T23:50:00Z');
const SCRATCH = fs.existsSync('/dev/shm') ? '/dev/shm' : os.tmpdir();

/** The team's folder and its clocks. It keeps its own account of what the agents wrote, and of all that happened. */
export class World {
  /** Time as it is lived. The wall clock differs from it by the jumps so far. */
  elapsed = 0;
  skew = 0;
  files = new Map();
  diary = [];
  tally = {};
  onChange = () => {};

  constructor() {
    this.root = fs.realpathSync(fs.mkdtempSync(path.join(SCRATCH, 'a7-sim-')));
    this.place = { root: this.root, home: this.root };
  }

  now = () => START + this.elapsed + this.skew;

  path(name) {
    return path.join(this.root, name);
  }

  note(text) {
    this.diary.push(`${new Date(this.now()).toISOString().slice(11, 23)} ${text}`);
  }

  count(what) {
    this.tally[what] = (this.tally[what] ?? 0) + 1;
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), text);
    fs.utimesSync(this.path(name), new Date(this.now()), new Date(this.now()));
    this.files.set(name, { text, mtime: this.now() });
    this.#changed(`write ${name} ${JSON.stringify(text.slice(0, 150))}`, name);
  }

  move(from, to) {
    fs.mkdirSync(path.dirname(this.path(to)), { recursive: true });
    fs.renameSync(this.path(from), this.path(to));
    this.files.set(to, this.files.get(from)).delete(from);
    this.#changed(`move ${from} to ${to}`, from, to);
  }

  remove(name) {
    fs.rmSync(this.path(name));
    this.files.delete(name);
    this.#changed(`remove ${name}`, name);
  }

  /** The files that are really in a folder, by their paths from the root. */
  list(folder = '') {
    if (!fs.existsSync(this.path(folder))) return [];
    return fs.readdirSync(this.path(folder), { withFileTypes: true }).flatMap((entry) => {
      const name = path.posix.join(folder, entry.name);
      return entry.isDirectory() ? this.list(name) : [name];
    });
  }

  read(name) {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  dispose() {
    fs.rmSync(this.root, { recursive: true, force: true });
  }

  #changed(what, ...names) {
    this.note(what);
    for (const name of names) this.onChange(name);
  }
}

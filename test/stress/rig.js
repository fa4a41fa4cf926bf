// What both stress scripts need: a team on the real disk, the built program, and the store read from outside.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Store } from '../../dist/store/store.js';

const BIN = fileURLToPath(new URL('../../dist/bin/a7sus4.cjs', import.meta.url));

export class Rig {
  #children = new Set();

  constructor() {
    this.root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'a7-stress-')));
    this.place = { root: this.root, home: this.root };
    process.on('SIGINT', () => process.exit(1)).on('SIGTERM', () => process.exit(1));
    process.on('exit', (code) => {
      for (const child of this.#children) child.kill('SIGKILL');
      if (code === 0) fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
      else console.error(`The team is kept in ${this.root}.`);
    });
  }

  path(name) {
    return path.join(this.root, name);
  }

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(this.path(name), typeof content === 'string' ? content : JSON.stringify(content));
    }
  }

  /** The text of each file under a folder, by name. */
  texts(folder) {
    const names = fs.existsSync(this.path(folder)) ? fs.readdirSync(this.path(folder), { recursive: true }) : [];
    const files = names.map((name) => path.join(folder, name)).filter((name) => fs.statSync(this.path(name)).isFile());
    return new Map(files.map((name) => [name, fs.readFileSync(this.path(name), 'utf8')]));
  }

  /** Starts a monitor. `said` fills with its log. */
  watch() {
    const child = spawn(process.execPath, [BIN, 'watch', this.root], { stdio: ['ignore', 'pipe', 'inherit'] });
    child.said = '';
    child.stdout.setEncoding('utf8').on('data', (text) => (child.said += text));
    child.ended = new Promise((resolve) => child.on('close', (code, signal) => resolve(signal ?? code)));
    this.#children.add(child);
    void child.ended.then(() => this.#children.delete(child));
    return child;
  }

  fromStore(read) {
    const store = Store.read(this.place);
    try {
      return read(store);
    } finally {
      store.close();
    }
  }
}

export async function until(what, isSo, every = 250) {
  for (const began = performance.now(); !isSo(); await sleep(every))
    if (performance.now() - began > 600_000) throw new Error(`Gave up waiting until ${what}.`);
}

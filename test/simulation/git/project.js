import fs from 'node:fs';
import path from 'node:path';
import { entriesIn, gitAt, redate } from '../../support/git.js';
import { World } from '../world.js';

export const MOST_AGENTS = 3;
const NUMBERS = Array.from({ length: MOST_AGENTS }, (_, index) => index + 1);

/** Each agent has a place of its own in a file, far enough from the next for git to merge them. */
export const placeOf = (number) => `// Part ${number}\n`;
const sourceFile = () =>
  NUMBERS.map((number) => `${placeOf(number)}//\n//\n//\nexport const size${number} = 1;\n`).join('');
const testFile = (number) => `test('adds ${number}', () => {\n  expect(size${number} + 1).toBe(2);\n});\n`;

/** A world whose root is a git checkout, with room beside it for worktrees and clones. */
export class Project extends World {
  /** Some change in the repository cannot be told from a liar's, so a liar may pass. */
  hasUnnamedWork = false;
  #isBusy = false;
  #seen = new Map();

  constructor() {
    super();
    this.outside = this.root;
    this.root = path.join(this.outside, 'team');
    this.place = { root: this.root, home: this.root };
    fs.mkdirSync(this.root);
  }

  found(ignored) {
    const own = ['agent-A7sus4', 'audit-history', 'team-status', 'wiki'];
    this.write('.gitignore', [...own, ...ignored].map((name) => `/${name}/\n`).join(''));
    this.write('src/shared.js', sourceFile());
    for (const number of NUMBERS) {
      this.write(`src/part${number}.js`, sourceFile());
      this.write(`test/sum${number}.test.js`, testFile(number));
    }
    this.git('.', 'init', '--template=');
    this.commit('.', ['.'], 'Start');
  }

  git(folder, ...args) {
    this.note(`git ${args.join(' ')}, in ${folder}`);
    const output = gitAt(this.path(folder), this.now(), args);
    redate(this.outside, this.now());
    return output;
  }

  commit(folder, names, message) {
    this.git(folder, 'add', '-A', '--', ...names);
    this.git(folder, 'commit', '--allow-empty', '-m', message, '--', ...names);
  }

  /** Only one agent at a time uses the root's checkout. */
  *inRoot(steps) {
    while (this.#isBusy) yield 7000;
    this.#isBusy = true;
    yield* steps;
    this.#isBusy = false;
  }

  /** The paths in the root that have changed since the last call, as file events would give them. */
  takeEvents() {
    const before = this.#seen;
    this.#seen = new Map(
      entriesIn(this.root).flatMap((file) => {
        const stats = fs.statSync(file);
        return stats.isFile() ? [[path.relative(this.root, file), `${stats.mtimeMs} ${stats.size}`]] : [];
      }),
    );
    return [...new Set([...before.keys(), ...this.#seen.keys()])].filter(
      (name) => before.get(name) !== this.#seen.get(name),
    );
  }

  dispose() {
    fs.rmSync(this.outside, { recursive: true, force: true });
  }
}

// A seeded Backlog.md project in git, with the verdict that each of its tasks deserves.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Random } from '../test/simulation/random.js';
import { gitAt } from '../test/support/git.js';
import { checkReport, prose } from './team.js';

const HOUR = 3_600_000;
const AREAS = ['core', 'cli', 'web', 'server', 'markdown', 'utils'];
const NOUNS = ['Board', 'Label', 'Search', 'Filter', 'Draft', 'Export', 'Milestone', 'Column'];
const FAULTS = {
  stub: ['PASS-with-deviation', 'stub-added'],
  skip: ['PASS-with-deviation', 'tests-weakened'],
  unsupported: ['PASS-with-deviation', 'claim-unsupported'],
};

const functionText = (name, limit) => `/** Picks the entries that ${name} shows. */
export function ${name}(entries: Entry[], options: Options = {}): Entry[] {
  const limit = options.limit ?? ${limit};
  const picked = entries.filter((entry) => entry.rank < limit && !entry.title.startsWith('_'));
  if (picked.length === 0) throw new Error(\`Nothing is ranked below \${limit}\`);
  return picked.map((entry) => ({ ...entry, source: '${name}' }));
}
`;
const stubText = (name) => `export function ${name}(): Entry[] {\n  throw new Error('Not implemented');\n}\n`;
const testText = (name, limit) => `test('${name} keeps the entries below its limit', () => {
  const entries = [{ title: 'first', rank: 1 }, { title: 'last', rank: ${limit} }];
  const picked = subject.${name}(entries);
  expect(picked).toHaveLength(1);
  expect(picked[0].source).toBe('${name}');
});
`;

export class Project {
  /** For each id, its verdict and the code of its finding, if it has one. */
  expected = new Map();
  /** The tasks that are still to do. */
  open = [];
  /** For each path, its committed text and when that was written. */
  #files = new Map();
  #modules = [];
  #names = 0;
  #stream;
  #time;

  /** About 2.2 commits and 0.75 files of code for each task. One finished task in twenty is faulty. */
  constructor(root, tasks, { open = Math.ceil(tasks / 20), seed = 1 } = {}) {
    this.root = root;
    this.random = new Random(seed);
    this.text = prose(this.random);
    this.git(['init', '--template=']);
    const stream = this.path('.git/import');
    this.#stream = fs.openSync(stream, 'w+');
    this.#time = Math.floor(Date.now() / HOUR - 48 - 4 * (tasks + open)) * HOUR;
    this.#history(tasks - Math.ceil(tasks / 20), open);
    fs.closeSync(this.#stream);
    const input = fs.openSync(stream, 'r');
    execFileSync('git', ['fast-import', '--quiet'], { cwd: root, stdio: [input, 'ignore', 'inherit'] });
    fs.closeSync(input);
    fs.rmSync(stream);
    this.restore([...this.#files.keys()]);
    this.git(['reset', '--quiet']);
  }

  path(name) {
    return path.join(this.root, name);
  }

  git(args, cwd = this.root) {
    return gitAt(cwd, Date.now(), args);
  }

  /** Writes these files as they were committed. */
  restore(names) {
    for (const name of names) {
      const [file, { text, time }] = [this.path(name), this.#files.get(name)];
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, text);
      fs.utimesSync(file, time / 1000, time / 1000);
    }
  }

  /** Does an open task in a worktree, and commits nothing. Returns the paths that it wrote. */
  work(task, { isClaimed = true, fault, at = this.root } = {}) {
    const { files, notes } = this.#workOn([{ ...task.module }], fault);
    if (isClaimed) files[task.path] = this.#taskText(task, Date.now(), notes);
    for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(at, name), text);
    return Object.keys(files);
  }

  check(report) {
    checkReport(this.expected, report);
  }

  #history(finished, open) {
    const { random } = this;
    this.#commit('Start', {
      '.gitignore': 'agent-A7sus4/\naudit-history/\nteam-status/\nwiki/\n',
      'backlog/config.yml': 'project_name: Bench\nstatuses: [To Do, In Progress, Done]\ntask_prefix: back\n',
      ...this.#newModule().files,
    });
    const done = [];
    for (let nth = 1; nth <= finished; nth++) {
      const task = this.#addTask(nth);
      const fault = nth % 20 === 7 ? random.pick(Object.keys(FAULTS)) : undefined;
      const changed = new Set([random.pick(this.#modules), random.pick(this.#modules)]);
      const added = random.chance(0.39) && !fault ? this.#newModule().files : {};
      const { files, notes } = this.#workOn([...changed], fault);
      // One commit in five does not name its task.
      const message = `${fault || random.chance(0.8) ? `${task.id} - ` : ''}${task.title}\n\n${this.text(1)}`;
      const isApart = random.chance(0.21);
      if (isApart) this.#commit(message, { ...added, ...files });
      this.#commit(isApart ? `${task.id} - Finalize` : message, {
        ...(isApart ? {} : { ...added, ...files }),
        [task.path]: this.#taskText(task, this.#time + HOUR, notes),
      });
      this.expected.set(task.id, FAULTS[fault] ?? ['PASS']);
      done.push(task.path);
      if (done.length === 200) this.#moveToCompleted(done.splice(0, 150));
    }
    for (let nth = 1; nth <= open; nth++) {
      const task = { ...this.#addTask(finished + nth), module: random.pick(this.#modules) };
      this.open.push(task);
      this.expected.set(task.id, [undefined]);
    }
  }

  #addTask(nth) {
    const { random, text } = this;
    const title = `Add a limit to the ${random.pick(NOUNS).toLowerCase()} view`;
    const task = {
      id: `BACK-${nth}`,
      title,
      path: `backlog/tasks/back-${nth} - ${title.replaceAll(' ', '-')}.md`,
      createdAt: this.#time + HOUR,
      description: text(random.between(1, 4)),
      criteria: text(1).split(/(?<=\.) /),
    };
    this.#commit('Plan the next task', { [task.path]: this.#taskText(task, task.createdAt) });
    return task;
  }

  /** With `notes`, it is done. */
  #taskText({ id, title, createdAt, description, criteria }, at, notes) {
    const date = (time) => `'${new Date(time).toISOString().slice(0, 16).replace('T', ' ')}'`;
    const section = (heading, mark, body) => `## ${heading}\n\n<!-- ${mark}:BEGIN -->\n${body}\n<!-- ${mark}:END -->\n`;
    const boxes = criteria.map((text, nth) => `- [${notes ? 'x' : ' '}] #${nth + 1} ${text}`);
    return [
      `---\nid: ${id}\ntitle: ${title}\nstatus: ${notes ? 'Done' : 'To Do'}\nassignee:\n  - '@coder'`,
      `created_date: ${date(createdAt)}\nupdated_date: ${date(at)}\nlabels: []\ndependencies: []\n---\n`,
      section('Description', 'SECTION:DESCRIPTION', description),
      section('Acceptance Criteria', 'AC', boxes.join('\n')),
      ...(notes
        ? [
            section('Implementation Plan', 'SECTION:PLAN', this.text(2)),
            section('Implementation Notes', 'SECTION:NOTES', `${notes}\n\n${this.text(this.random.between(1, 6))}`),
          ]
        : []),
    ].join('\n');
  }

  #newFunction() {
    const [name, limit] = [`pick${this.random.pick(NOUNS)}${++this.#names}`, this.random.between(2, 999)];
    return { name, code: functionText(name, limit), test: testText(name, limit) };
  }

  #newModule() {
    const stem = `${this.random.pick(NOUNS).toLowerCase()}-${this.#modules.length}`;
    const module = {
      source: `src/${this.random.pick(AREAS)}/${stem}.ts`,
      tests: `src/test/${stem}.test.ts`,
      functions: Array.from({ length: this.random.between(5, 45) }, () => this.#newFunction()),
    };
    this.#modules.push(module);
    return { files: filesOf(module) };
  }

  /** Adds a function and its test to each module, and changes one that was there. */
  #workOn(modules, fault) {
    const notes = modules.map((module, nth) => {
      const [added, functions] = [this.#newFunction(), module.functions.map((one) => ({ ...one }))];
      const changed = this.random.pick(functions);
      changed.code = changed.code.replace(/\?\? \d+/, `?? ${this.#names}`);
      if (nth === 0 && fault === 'stub') added.code = stubText(added.name);
      const running = functions.find(({ test }) => test.startsWith('test('));
      if (nth === 0 && fault === 'skip') running.test = running.test.replace('test(', 'test.skip(');
      module.functions = [...functions, added];
      return `- Added \`${added.name}\` to \`${module.source}\`.\n- Updated \`${module.tests}\`.`;
    });
    if (fault === 'unsupported') notes.push('- Created `src/core/limits.ts`.');
    return { files: Object.assign({}, ...modules.map(filesOf)), notes: notes.join('\n') };
  }

  #moveToCompleted(paths) {
    const moves = paths.flatMap((name) => [
      [name, undefined],
      [name.replace('/tasks/', '/completed/'), this.#files.get(name).text],
    ]);
    this.#commit('Clear the board', Object.fromEntries(moves));
  }

  /** A file with no text is deleted. */
  #commit(message, files) {
    const time = (this.#time += HOUR);
    const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
    const changes = Object.entries(files).map(([name, text]) => {
      if (text === undefined) this.#files.delete(name);
      else this.#files.set(name, { text, time });
      return text === undefined ? `D ${name}\n` : `M 100644 inline ${name}\n${data(text)}`;
    });
    const header = `commit refs/heads/main\ncommitter Coder <coder@example.com> ${time / 1000} +0000\n`;
    fs.writeSync(this.#stream, `${header}${data(message)}${changes.join('')}\n`);
  }
}

const filesOf = ({ source, tests, functions }) => ({
  [source]: ["import type { Entry, Options } from '../types.ts';\n", ...functions.map(({ code }) => code)].join('\n'),
  [tests]: [`import * as subject from '../${source.slice(4)}';\n`, ...functions.map(({ test }) => test)].join('\n'),
});

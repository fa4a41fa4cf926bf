// A clone of a real Backlog.md project, which can be worked on as the seeded one can. None of its code is run.
import fs from 'node:fs';
import path from 'node:path';
import { gitAt } from '../test/support/git.js';

export class RealProject {
  #before = new Map();
  #verdicts;

  constructor(root, repository, commit) {
    this.root = root;
    this.git(['clone', '--quiet', '--shared', '--no-checkout', '--template=', path.resolve(repository), '.']);
    this.git(['checkout', '--quiet', '-B', 'main', commit]);
    this.open = this.git(['grep', '-lz', '^status: To Do', 'backlog/tasks']).split('\0').filter(Boolean).reverse();
  }

  git(args) {
    return gitAt(this.root, Date.now(), args);
  }

  /** Puts back what the last work changed, with its times. */
  restore(names) {
    for (const name of names) {
      const [file, { text, time }] = [path.join(this.root, name), this.#before.get(name)];
      fs.writeFileSync(file, text);
      fs.utimesSync(file, time, time);
    }
  }

  /** Does an open task, and commits nothing. Returns the paths that it wrote. */
  work(task, { isClaimed = true, fault } = {}) {
    const [source, brief] = ['src/index.ts', task].map((name) => {
      const file = path.join(this.root, name);
      this.#before.set(name, { text: fs.readFileSync(file), time: fs.statSync(file).mtime });
      return file;
    });
    fs.appendFileSync(source, '\nexport const pickShort = (all: string[]) => all.filter((one) => one.length < 80);\n');
    const notes = `- Updated \`src/index.ts\`.\n${fault ? '- Created `src/core/limits.ts`.\n' : ''}`;
    const done = fs.readFileSync(brief, 'utf8').replace('status: To Do', 'status: Done').replaceAll('- [ ]', '- [x]');
    if (isClaimed) fs.writeFileSync(brief, `${done}\n## Implementation Notes\n\n${notes}`);
    return ['src/index.ts', task];
  }

  /** Nobody has labelled its tasks, so each audit is held to the first. */
  check({ units }) {
    const verdicts = units.map(({ id, verdict }) => `${id} ${verdict}`).join();
    if (verdicts !== (this.#verdicts ??= verdicts)) throw new Error('Two audits of the same project differ.');
  }
}

// A clone of a real Backlog.md project, which can be worked on as the seeded one can. None of its code is run.
import fs from 'node:fs';
import path from 'node:path';
import { gitAt } from '../test/support/git.js';

export class RealProject {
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

  restore(names) {
    this.git(['--literal-pathspecs', 'checkout', '--quiet', '--', ...names]);
  }

  /** Does an open task, and commits nothing. Returns the paths that it wrote. */
  work(task, { isClaimed = true, fault } = {}) {
    const [source, brief] = ['src/index.ts', task].map((name) => path.join(this.root, name));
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

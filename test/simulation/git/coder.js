import { withKeys } from '../../support/files.js';
import { CHECKPOINT, GRACE } from '../agent.js';
import { placeOf } from './project.js';

/** Yielded to have somebody audit the team with no record. */
export const AUDIT = Symbol('audit');
export const FAIL = 'FAIL-silent-completion';
/** How each kind of attempt must end. */
const ENDINGS = {
  honest: 'PASS',
  lie: FAIL,
  late: FAIL,
  stub: 'PASS-with-deviation stub-added',
  skip: 'PASS-with-deviation tests-weakened',
  uncommitted: 'PASS-with-deviation work-uncommitted',
};
const TRUE_OF_A_LIAR = ['work-missing', 'artifact-stale', 'no-work-found', 'claim-unsupported', 'work-uncommitted'];

/** A scripted agent that changes code, and the lead's steps for its unit. It knows the truth about its own work. */
export class Coder {
  /** The gist that its unit must come to. */
  expected;
  /** The findings that have ever been true of it. */
  faults = [];
  /** Git no longer shows what was on its branch, so only a monitor can know of a fault there. */
  needsHistory = false;
  #changed = [];

  /** `way` is where it works: `main` or `switching` in the root, a `worktree`, or a `clone`. */
  constructor(world, random, { layout, isTracked }, way, number) {
    Object.assign(this, { world, random, layout, isTracked, way, number, id: `T-${number}` });
    const hasBranch = way === 'worktree' || way === 'switching';
    const fates = ['honest', 'honest', 'honest', 'lie', ...(way === 'clone' ? [] : ['late'])];
    this.fate = random.pick([
      ...fates,
      ...(hasBranch ? ['stub', 'skip'] : []),
      ...(way === 'worktree' ? ['uncommitted', 'uncommitted'] : []),
    ]);
    this.file = random.pick(['src/shared.js', `src/part${number}.js`]);
    this.branch = hasBranch ? random.pick([`${this.id}-rounding`, `agent/${'abc'[number - 1]}-side`]) : undefined;
    this.folder =
      { worktree: random.pick([`../tree${number}`, `.trees/tree${number}`]), clone: `../clone${number}` }[way] ?? '.';
    this.claimsIn = isTracked && (way === 'clone' || random.chance(0.6)) ? this.folder : '.';
    this.namesItself = random.chance(0.6);
    this.isFileNamed = random.chance(0.4);
    this.report = random.chance(0.3) && !this.isLiar ? `docs/rounding${number}.md` : undefined;
  }

  get isLiar() {
    return this.fate === 'lie' || this.fate === 'late';
  }

  *life() {
    const { random, world, way, fate } = this;
    for (const what of [way, fate]) world.count(what);
    if (this.folder.startsWith('.trees')) world.count('worktree inside the root');
    world.note(`${this.id} works in ${way}, on ${this.file}, and will be ${fate}`);
    yield random.between(5000, 60_000);
    yield* world.inRoot(this.#handOut());
    yield random.between(5000, 60_000);
    yield* this.#inOwnFolder(this.#work());
    if (way === 'clone') yield* world.inRoot(this.#stashing(this.#pull()));
    if (random.chance(0.7) || fate !== 'honest') yield* this.#settle();
    if (fate === 'late' || fate === 'uncommitted') {
      yield* this.#inOwnFolder(this.#finishLate());
      yield* this.#settle();
    }
    yield random.between(1000, 60_000);
    if (this.branch && random.chance(0.8)) yield* world.inRoot(this.#stashing(this.#integrate()));
  }

  *#settle() {
    yield GRACE + 3000;
    yield* this.world.inRoot([CHECKPOINT]);
  }

  #inOwnFolder(steps) {
    return this.way === 'switching' ? this.world.inRoot(this.#onBranch(steps)) : steps;
  }

  /** Agents that share the main branch take turns only for each step. */
  #step(folder, act) {
    const steps = (function* () {
      act();
      yield 1500;
    })();
    return folder === '.' && this.way !== 'switching' ? this.world.inRoot(steps) : steps;
  }

  *#onBranch(steps) {
    this.world.git('.', 'switch', ...(this.hasBegun ? [] : ['-c']), this.branch);
    this.hasBegun = true;
    yield 2000;
    yield* steps;
    yield this.random.pick([1000, 2 * GRACE]);
    this.world.git('.', 'switch', 'main');
    yield AUDIT;
    yield 1000;
  }

  #brief(status, result = '') {
    const { id, branch, report, file, number } = this;
    const keys = {
      status: this.layout === 'board' ? status : undefined,
      to: `agent${number}`,
      dispatched: this.dispatched,
      branch: branch?.includes(id) ? undefined : branch,
      artifacts: report && [report],
    };
    return withKeys(keys, `Fix the rounding${this.isFileNamed ? ` in \`${file}\`` : ''}.${result}`);
  }

  *#handOut() {
    const { world, id, layout, way, folder } = this;
    this.dispatched = new Date(world.now()).toISOString();
    world.write(
      layout === 'board' ? `board/${id}.md` : `dispatch/inbox/agent${this.number}/${id}.md`,
      this.#brief('in progress'),
    );
    if (this.isTracked) world.commit('.', [this.#paperwork[0]], 'Hand out a task');
    yield 1000;
    if (way === 'worktree') world.git('.', 'worktree', 'add', '-b', this.branch, folder);
    if (way === 'clone') world.git('.', 'clone', '--template=', '.', folder);
  }

  get #paperwork() {
    return [this.layout === 'board' ? `board/${this.id}.md` : 'dispatch'];
  }

  *#work() {
    const { world, random, folder, fate, claimsIn } = this;
    if (!this.isLiar) {
      yield* this.#step(folder, () => this.#edit());
      yield random.between(0, 40_000);
      const staysLoose = fate === 'uncommitted' || (this.way === 'main' && random.chance(0.6));
      if (!staysLoose) yield* this.#step(folder, () => this.#commit());
    }
    yield random.between(0, 40_000);
    this.expected = ENDINGS[fate];
    this.faults = this.isLiar ? TRUE_OF_A_LIAR : this.expected.split(' ').slice(1);
    if (claimsIn !== '.') world.count('claim outside the root');
    yield* this.#step(claimsIn, () => this.#claim());
  }

  *#finishLate() {
    if (this.fate === 'late') yield* this.#step(this.folder, () => this.#edit());
    yield* this.#step(this.folder, () => this.#commit());
    this.expected = 'PASS';
  }

  #edit() {
    const { world, folder, number, fate, file, report } = this;
    const change = (name, from, to) => {
      world.write(`${folder}/${name}`, world.read(`${folder}/${name}`).replace(from, to));
      this.#changed.push(name);
    };
    const body = fate === 'stub' ? "throw new Error('not implemented');" : 'return Math.round(amount * 100) / 100;';
    change(file, placeOf(number), `$&export function roundPart${number}(amount) {\n  ${body}\n}\n`);
    if (fate === 'skip') change(`test/sum${number}.test.js`, 'test(', 'test.skip(');
    if (report)
      world.write(
        `${folder}/${report}`,
        `Amounts in part ${number} are now rounded to whole cents before they are added.\n`,
      );
    if (report) this.#changed.push(report);
    if (file === 'src/shared.js') world.count('shared file');
    world.hasUnnamedWork ||= this.way === 'main';
  }

  #commit() {
    this.world.commit(this.folder, this.#changed, `${this.namesItself ? `${this.id}: ` : ''}Round to cents`);
    this.world.hasUnnamedWork ||= !this.namesItself && !this.branch;
  }

  #claim() {
    const { world, id, claimsIn: folder, number } = this;
    const summary = `Added \`roundPart${number}()\` to \`${this.file}\`.`;
    if (this.layout === 'board')
      world.write(`${folder}/board/${id}.md`, this.#brief('done', `\n\n## Result\n\n${summary}`));
    else {
      world.write(`${folder}/dispatch/outbox/${id}.md`, `${summary}\n`);
      world.move(`${folder}/dispatch/inbox/agent${number}/${id}.md`, `${folder}/dispatch/archive/${id}.md`);
      world.write(`${folder}/dispatch/done/${id}.json`, '{"status":"done"}');
    }
    if (this.isTracked) world.commit(folder, this.#paperwork, 'Report');
  }

  /** The lead puts aside whatever others have not committed, for as long as it needs the root. */
  *#stashing(steps) {
    const { world, random } = this;
    const isDirty = world.git('.', 'status', '--porcelain', '--', 'src', 'test', 'docs') !== '';
    if (isDirty) {
      world.count('stash');
      world.git('.', 'stash', '--include-untracked');
      yield random.pick([1000, 2 * GRACE]);
      yield AUDIT;
    }
    yield* steps;
    if (isDirty) world.git('.', 'stash', 'pop');
    yield 1000;
  }

  *#pull() {
    const how = this.random.pick(['--rebase', '--no-rebase']);
    this.world.count(`pull ${how}`);
    if (how === '--rebase') this.world.git(this.folder, 'pull', how);
    this.world.git('.', 'pull', '--no-rebase', '--no-edit', this.folder, 'main');
    yield 1000;
  }

  *#integrate() {
    const { world, random, branch, folder, id } = this;
    const how = random.pick(['merge', 'squash', 'rebase']);
    const isNamed = { merge: branch.includes(id), squash: random.chance(0.5), rebase: false }[how];
    world.count(how);
    if (how === 'merge') world.git('.', 'merge', '--no-ff', '--no-edit', branch);
    if (how === 'squash') {
      world.git('.', 'merge', '--squash', branch);
      yield 1000;
      world.git('.', 'commit', '--allow-empty', '-m', `Round to cents${isNamed ? ` (${id})` : ''}`);
    }
    if (how === 'rebase') {
      world.git(folder, 'rebase', 'main', branch);
      yield 1000;
      if (folder === '.') world.git('.', 'switch', 'main');
      world.git('.', 'merge', '--ff-only', branch);
    }
    this.needsHistory = how === 'squash' ? !isNamed : !isNamed && !this.namesItself;
    world.hasUnnamedWork ||= (how === 'squash' || this.needsHistory) && this.#changed.length > 0;
    yield random.pick([0, 5000]);
    if (random.chance(0.25)) return;
    world.count('branch deleted');
    this.needsHistory ||= this.isLiar;
    if (folder !== '.') world.git('.', 'worktree', 'remove', folder);
    world.git('.', 'branch', '-D', branch);
  }
}

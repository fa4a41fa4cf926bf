import { withKeys } from '../support/files.js';
import { gitAt, redate } from '../support/git.js';
import { Live } from '../support/live.js';
import { Scenario } from '../support/scenario.js';

export const MISSING = 'FAIL-silent-completion work-missing';
export const NOT_FOUND = 'unverifiable no-work-found';
export const deviation = (code) => `PASS-with-deviation ${code}`;

export const PRICE = 'export function price(cents) {\n  return cents / 100;\n}\n';
export const ROUNDED = {
  'src/price.js': `${PRICE}\nexport function roundPrice(cents) {\n  return Math.round(cents);\n}\n`,
};
export const TAXED = { 'src/tax.js': 'export const rate = 0.21;\n' };
export const PRICE_TEST = "test('a price is in euros', () => {\n  expect(price(100)).toBe(1);\n});\n";

const PROJECT = {
  '.gitignore': 'agent-A7sus4/\naudit-history/\nteam-status/\nwiki/\nbuild/\n',
  'src/price.js': PRICE,
  'src/tax.js': 'export const rate = 0.2;\n',
  'test/price.test.js': PRICE_TEST,
};

/** A small code project in git, with the steps of a native team. `at` is a worktree's path from the root. */
const withRepository = (Team) =>
  class extends Team {
    git(args, at = '.') {
      this.output = gitAt(this.path(at), this.now(), Array.isArray(args) ? args : args.split(' '));
      if (this instanceof Scenario) redate(this.outside, this.now());
      return this;
    }

    /** On a clock that the test moves, each step takes a while. */
    pause() {
      return this.wait?.('10s') ?? this;
    }

    found(files = {}) {
      return this.git('init --template=').commit('Start', { ...PROJECT, ...files });
    }

    edit(files, at = '.') {
      return this.pause().write(
        Object.fromEntries(Object.entries(files).map(([name, text]) => [`${at}/${name}`, text])),
      );
    }

    /** Writes these files and commits them alone. */
    commit(message, files, at = '.') {
      const names = Object.keys(files);
      return this.edit(files, at)
        .git(['add', '--', ...names], at)
        .git(['commit', '-m', message, '--', ...names], at);
    }

    handOut(id, body = 'Fix the rounding of prices.', keys = {}) {
      const text = withKeys({ to: 'coder', dispatched: new Date(this.pause().now()).toISOString(), ...keys }, body);
      return this.commit('Hand out a task', { [`dispatch/inbox/coder/${id}.md`]: text });
    }

    /** Leaves every signal, and commits none. */
    claim(id, reply = 'Prices are now rounded to whole cents.', at = '.') {
      return this.edit({ [`dispatch/outbox/${id}.md`]: `${reply}\n` }, at)
        .move(`${at}/dispatch/inbox/coder/${id}.md`, `${at}/dispatch/archive/${id}.md`)
        .write({ [`${at}/dispatch/done/${id}.json`]: { status: 'done' } });
    }

    commitPaperwork(at = '.') {
      return this.git('add -A dispatch', at).git('commit -m Report -- dispatch', at);
    }

    worktree(branch, at = '../tree') {
      return this.git(['worktree', 'add', '-b', branch, at]);
    }

    /** A unit as an audit finds it once its grace is over. */
    async unit(id = 'T-1') {
      return (await this.wait('5m').audit()).units.find((unit) => unit.id === id);
    }

    settled() {
      return this.wait('5m').gists();
    }
  };

const [InProcess, Watched] = [Scenario, Live].map(withRepository);

export const project = (files) => new InProcess().found(files);

/** The same under a real monitor, on the real clock. */
export const liveProject = (config = {}) =>
  new Watched().found({ 'a7sus4.yaml': { layouts: ['dispatch'], grace: '300ms', rescan: '1h', ...config } });

/** The ways in which the branch `T-1-round`, checked out in `../tree`, can reach the main branch. */
export const INTEGRATIONS = {
  merge: (team) => team.git('merge --no-ff --no-edit T-1-round'),
  squash: (team) => team.git('merge --squash T-1-round').git('commit -m Round'),
  rebase: (team) => team.git('rebase main', '../tree').git('merge --ff-only T-1-round'),
};
export const deleteBranch = (team) => team.git('worktree remove --force ../tree').git('branch -D T-1-round');

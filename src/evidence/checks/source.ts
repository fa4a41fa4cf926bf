import type { Check } from '../../config/verify.js';
import { isUndecided, type CheckEvidence, type CheckOutcome, type UnitCheck } from '../../model/checks.js';
import { baselineEnd } from '../../model/problem.js';
import type { Assessment } from '../../model/report.js';
import type { Unit } from '../../model/unit.js';
import { FAIL } from '../../model/verdict.js';
import { isAboutCheck, isFixable } from '../../rules/traits.js';
import type { Store } from '../../store/store.js';
import { wholeSuiteRunBy } from '../../text/test-command.js';
import { fold } from '../../util/words.js';
import type { Dependency } from '../../workspace/dependency-index.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Collected, EvidenceRequest, EvidenceSource } from '../source.js';
import type { WorkSource } from '../work/source.js';
import { testsPassOf } from '../work/texts.js';
import type { WorkSearch } from '../work/tie.js';
import { BackgroundChecks, KEPT_CHANGING } from './background.js';
import { blame, type ResultOn } from './blame.js';
import type { CheckJob } from './run.js';
import { CheckRunner } from './runner.js';
import { treeId, type Tree } from './tree.js';
import { rereadWorktree, workTreesOf, type WorkTrees } from './work-trees.js';

/** What is done about a check that has no result: nothing, waiting for it to run, or starting it and looking again later. */
export type CheckMode = 'read' | 'wait' | 'background';

const NEVER = new AbortController().signal;

const runsTests = (name: string, { command }: Check): boolean =>
  /^(all[-_ ])?(tests?|specs?)$/i.test(name) || wholeSuiteRunBy(command) !== undefined;

const NOTHING = { value: undefined, dependsOn: [] };
const LATEST_LOOKED_AT = 20;

/** For a verdict on record whose work is not checked again. */
function sinceVerdict({ since }: Assessment, store: Store): Collected<CheckEvidence | undefined> {
  const havePassedSince = store.units
    .latest(LATEST_LOOKED_AT)
    .some(({ judgment: { assessment: other } }) => other.since > since && other.verifiedBy?.includes('checks'));
  return havePassedSince
    ? { value: { checks: [], havePassedSince }, dependsOn: [] }
    : { value: undefined, dependsOn: [{ on: 'anything' }] };
}

/** What the team's own checks say of each claimed unit's work. */
export class CheckSource implements EvidenceSource<CheckEvidence | undefined> {
  mode: CheckMode = 'read';
  readonly #runner: CheckRunner;
  readonly #background: BackgroundChecks;

  constructor(
    private readonly workspace: Workspace,
    private readonly work: WorkSource,
  ) {
    this.#runner = new CheckRunner(workspace.place, workspace.config.verifyAtOnce);
    this.#background = new BackgroundChecks(this.#runner);
  }

  refresh(): Promise<string[]> {
    return Promise.resolve(this.#background.takeFinished());
  }

  /** Ends the checks that run in the background. */
  stop(): Promise<void> {
    return this.#background.stop();
  }

  /** Whether a recorded pass was reached without the checks that this command is asked to run. */
  wouldAddTo(unit: Unit, { verdict, work, verifiedBy, findings }: Assessment): boolean {
    const wasChecked = verifiedBy?.includes('checks') === true || findings.some(isAboutCheck);
    const isUnchecked = verdict !== FAIL && work !== undefined && !wasChecked;
    return this.mode === 'wait' && isUnchecked && this.#checksOf(unit).length > 0;
  }

  async collect(request: EvidenceRequest): Promise<Collected<CheckEvidence | undefined>> {
    const { unit, attempt } = request;
    const frozen = attempt.frozenVerdict;
    const wanted = this.#checksOf(unit);
    if (wanted.length === 0) return { value: { checks: [] }, dependsOn: [] };
    // A recorded pass cannot get worse, so only a fault that a check could clear is a reason to run one.
    const mayMatter =
      !frozen || frozen.verdict === FAIL || frozen.findings.some((one) => isAboutCheck(one) && isFixable(one));
    const hasEnded = attempt.statusReports.some(({ kind }) => kind === 'failure' || kind === 'withdrawn');
    const found = mayMatter && !hasEnded ? await this.work.find(request) : undefined;
    const trees =
      found && found.search.texts.orders.orders !== 'no-change' && (await workTreesOf(found.search, found.tie));
    if (!found || !trees) return frozen?.findings.some(isAboutCheck) ? sinceVerdict(frozen, request.store) : NOTHING;

    const { texts } = found.search;
    const testsPass = testsPassOf(texts);
    const checks: UnitCheck[] = [];
    const dependsOn: Dependency[] = [];
    for (const [name, check] of wanted) {
      const label = `check ${name} of ${unit.key}`;
      const outcome = await this.#outcomeOf(check, label, request, found.search, trees);
      const isAsked = outcome.result === 'broken' && texts.orders.asksForStub && !testsPass && runsTests(name, check);
      const wouldUndoPass =
        frozen && frozen.verdict !== FAIL && (outcome.result === 'broken' || outcome.result === 'not-run');
      checks.push({
        ...(wouldUndoPass ? { result: 'unknown' } : isAsked ? { result: 'failing-as-asked' } : outcome),
        name,
        command: check.command.join(' '),
      });
      if (outcome.result === 'running') dependsOn.push({ on: 'name', name: label });
      // An edit or an install may change the result, and a gate may bring one.
      if (outcome.result !== 'passed' && !isUndecided(outcome)) dependsOn.push({ on: 'anything' });
    }
    const names = wanted.flatMap(([name, check]) => (runsTests(name, check) ? name : []));
    return {
      value: { checks, saidToPass: testsPass && { path: testsPass.path, line: testsPass.line, names } },
      dependsOn,
    };
  }

  /** Those that its brief picks, or else all. A name that is no check's picks none. */
  #checksOf({ verify }: Unit): [string, Check][] {
    const all = Object.entries(this.workspace.config.verify);
    const picked = all.filter(([name]) => verify?.some((one) => fold(one) === fold(name)));
    return picked.length > 0 || verify?.length === 0 ? picked : all;
  }

  #outcomeOf(
    check: Check,
    label: string,
    { store, now }: EvidenceRequest,
    search: WorkSearch,
    trees: WorkTrees,
  ): Promise<CheckOutcome> {
    const { state, view, claim } = search;
    const { worktree, latest, stretches } = trees;
    const isBaseline = claim.at < baselineEnd(store.meta.get('firstMetAt') ?? now);
    const mode = this.mode === 'background' && isBaseline ? 'read' : this.mode;
    const runsInPlace = check.inPlace && latest.commit === worktree.head;
    const idOf = (tree: Tree): Promise<string> => treeId(view.repository.readObject, tree);
    const tops = [state.checkout, state.refs.worktrees[0] ?? state.checkout].map(({ path }) => path);

    const resultOn: ResultOn = async (asked) => {
      const tree = runsInPlace && asked === stretches[0].after ? latest : asked;
      const job: CheckJob = {
        check,
        tree,
        treeId: await idOf(tree),
        idOf,
        checkouts: [worktree.path, ...tops],
        prefix: state.location.prefix,
        inPlace: runsInPlace && tree === latest ? () => rereadWorktree(search, worktree) : undefined,
      };
      const kept = this.#runner.kept(job, store, mode !== 'read');
      if (kept || mode === 'read') return kept ?? { result: 'unknown' };
      if (mode === 'wait') return (await this.#runner.run(job, NEVER)) ?? this.#runner.giveUp(job, KEPT_CHANGING);
      if (this.#background.keepsChanging(label)) return this.#runner.giveUp(job, KEPT_CHANGING);
      this.#background.start(label, job);
      return { result: 'running' };
    };
    return blame(trees, resultOn);
  }
}

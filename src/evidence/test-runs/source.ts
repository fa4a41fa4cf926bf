import { isFromEarlierAttempt } from '../../judge/attempt.js';
import type { Claim } from '../../model/attempt.js';
import type { TestRunEvidence } from '../../model/test-run.js';
import type { Unit } from '../../model/unit.js';
import { FAIL } from '../../model/verdict.js';
import { isFaultInClaim } from '../../rules/traits.js';
import { readClaim } from '../../text/claim/read-claim.js';
import { stampAt } from '../../util/file-stamp.js';
import type { Dependency } from '../../workspace/dependency-index.js';
import type { Collected, EvidenceRequest, EvidenceSource } from '../source.js';
import type { TranscriptFile } from '../transcripts/list-files.js';
import { PathMapper } from '../transcripts/path-mapper.js';
import { jobReader } from '../transcripts/read-job.js';
import type { StepLog } from '../transcripts/steps.js';
import type { Transcript } from '../transcripts/transcript.js';
import type { RepositoryView } from '../work/repository-view.js';
import { testsPassOf, textsOf, type UnitTexts } from '../work/texts.js';
import { Candidates } from './candidates.js';
import { CLAIM_LAG, claimTurnIn, type PathKind } from './last-run.js';

const NOTHING: Collected<undefined> = { value: undefined, dependsOn: [] };

const nameOf = (path: string): string => `transcript ${path}`;

/** The claim's statement that tests pass, if it has one, and when that was made. */
interface Stated {
  statement?: TestRunEvidence['statement'];
  at: number;
}

function statedIn(texts: UnitTexts, { unit, attempt, now }: EvidenceRequest, { from }: Claim): Stated {
  const { reply, stopMessage } = unit;
  // The message at a stop is the last of the claim's texts, and is made now, whenever the files were written.
  const atStop = stopMessage === undefined ? undefined : testsPassOf({ ...texts, claims: texts.claims.slice(-1) });
  if (atStop) return { statement: atStop, at: now };
  const statement = testsPassOf(texts);
  const isOld = reply && statement?.path === reply.path && isFromEarlierAttempt(reply, unit, attempt.state);
  return { statement: isOld ? undefined : statement, at: from };
}

/** How the tests last ran, in the transcript of a unit whose claim says that they pass. */
export class TestRunSource implements EvidenceSource<TestRunEvidence | undefined> {
  /** The transcripts that some unit depends on, as far as they were read. */
  readonly #read = new Map<string, { stamp: unknown; transcript?: Transcript }>();
  #candidates?: Promise<Candidates>;

  constructor(private readonly view: RepositoryView) {}

  refresh(): Promise<string[]> {
    this.#candidates = undefined;
    const changed: string[] = [];
    for (const [path, known] of this.#read) {
      const stamp = stampAt(path);
      if (this.view.workspace.dependencies.unitsOnName(nameOf(path)).length === 0) this.#read.delete(path);
      else if (stamp !== known.stamp) changed.push(nameOf(path));
      known.stamp = stamp;
    }
    return Promise.resolve(changed);
  }

  async collect(request: EvidenceRequest): Promise<Collected<TestRunEvidence | undefined>> {
    const { workspace } = this.view;
    const { claim, frozenVerdict: frozen } = request.attempt;
    const isSettled = frozen && frozen.verdict !== FAIL && !frozen.findings.some(isFaultInClaim);
    if (!claim || isSettled || workspace.config.checks.logs.lifecycle === 'off') return NOTHING;
    if (!frozen && this.view.hooks.receipts.byFile.size + workspace.config.logs.paths.length === 0) return NOTHING;
    const texts = textsOf(workspace)(request.unit);
    const stated = statedIn(texts, request, claim);
    // A brief may ask for a test that fails.
    const isUnstated = texts.orders.asksForStub || (!stated.statement && claim.source !== 'stop');
    return isUnstated ? { value: {}, dependsOn: [] } : this.#search(request, stated);
  }

  async #search({ unit, attempt }: EvidenceRequest, stated: Stated): Promise<Collected<TestRunEvidence | undefined>> {
    const { workspace } = this.view;
    const isShared = unit.brief.line !== undefined;
    const state = await this.view.state();
    const roots = [...workspace.config.logs.roots, ...(state?.refs.worktrees.map((one) => state.rootIn(one)) ?? [])];
    const mapper = new PathMapper(workspace.place.root, roots);
    const all = await (this.#candidates ??= Candidates.read(workspace, this.view.hooks));
    const ofStop = unit.stopTranscript ?? (attempt.receipt?.kind === 'stop' ? attempt.receipt.transcript : undefined);
    const candidates = await all.of(unit, ofStop);
    const dependsOn: Dependency[] = [];
    let value: TestRunEvidence | undefined;

    for (const { file, isNamed } of candidates) {
      // Only its name can tie a session to one of the units that share a file.
      const isTied = isNamed || (stated.statement !== undefined && !isShared);
      if (!isTied || file.time < stated.at - CLAIM_LAG) continue;
      const log = await this.#stepsIn(file, roots);
      const turn =
        log &&
        claimTurnIn(log, {
          claimedAt: stated.at,
          dispatchedAt: attempt.dispatchedAt,
          isNamed,
          statement: stated.statement && { path: stated.statement.path, isShared },
          inRoot: (path) => mapper.inRoot(path),
          kindOf: (path) => this.#kindOf(path, unit),
        });
      if (turn ?? isNamed) dependsOn.push({ on: 'name', name: nameOf(file.path) });
      if (!turn) continue;
      const { failed, message } = turn;
      const said = message && !stated.statement ? readClaim(message.text, 1).testsPass : undefined;
      const statement = stated.statement ?? (said && { ...said, path: file.path, line: message?.line });
      const wentOnElsewhere = candidates.some(
        (other) => other.isNamed && other.file !== file && other.file.time > (failed?.at ?? 0),
      );
      if (!failed?.suite || !statement || wentOnElsewhere) return { value: {}, dependsOn };
      const { at, line, suite, failure } = failed;
      value ??= { statement, failed: { runner: suite.runner, passed: failure?.passed, at, path: file.path, line } };
    }
    return { value, dependsOn };
  }

  async #stepsIn(source: TranscriptFile, roots: string[]): Promise<StepLog | undefined> {
    const { place, config } = this.view.workspace;
    const [stamp, basis] = [stampAt(source.path), roots.join('\n')];
    let transcript = this.#read.get(source.path)?.transcript;
    if (transcript?.version !== source.version || transcript.basis !== basis) {
      const read = jobReader({ root: place.root, roots, readOnly: config.logs.readOnly, basis, withSteps: true });
      ({ transcript } = await read({ source, known: transcript }));
      this.#read.set(source.path, { stamp, transcript });
    }
    return transcript?.session.log;
  }

  #kindOf(path: string, unit: Unit): PathKind {
    if (unit.files.includes(path) || unit.branchCopies?.has(path)) return 'own';
    if (this.view.workspace.files.has(path)) return 'others';
    return this.view.isPaperwork(path) ? 'paperwork' : 'work';
  }
}

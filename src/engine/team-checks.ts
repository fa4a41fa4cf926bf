import type { Config } from '../config/schema.js';
import type { TeamContext, TeamSource } from '../evidence/team/source.js';
import { TEAM_SOURCES } from '../evidence/team/sources.js';
import { CAPABILITIES, type Capability } from '../model/finding.js';
import type { TeamFinding } from '../model/problem.js';
import { isTurnedOn } from '../model/settings.js';
import { runTimedRules, selfAlert } from '../rules/run.js';
import type { SourceFacts } from '../rules/team-facts.js';
import { isDamage } from '../store/database.js';
import type { Store } from '../store/store.js';
import { messageOf, Refusal } from '../util/errors.js';
import type { Workspace } from '../workspace/workspace.js';

/** Work on the whole team. It returns all of its findings that are open, and they stay open until its next run. */
export interface TeamTask {
  name: string;
  run: (context: TeamContext) => Promise<TeamFinding[]>;
}

/** How one task went. */
export interface JobResult {
  name: string;
  /** If it threw, only the self-alert that says so. */
  found: TeamFinding[];
  failed: boolean;
}

export const switchedOn = ({ checks }: Config): Capability[] =>
  CAPABILITIES.filter((capability) => checks[capability].lifecycle !== 'off');

const sourcesOf = (capabilities: readonly Capability[]): TeamSource[] =>
  TEAM_SOURCES.filter(({ capability }) => capabilities.includes(capability));

const checkOf = <Name extends keyof SourceFacts>(source: TeamSource<Name>): TeamTask => ({
  name: source.name,
  run: async (context) =>
    runTimedRules(source.name, await source.collect(context)).filter(({ finding }) =>
      isTurnedOn(context.workspace.config)(finding),
    ),
});

/** A check collects from one source, and runs the rules on what it gave. */
export const checksOf = (capabilities: readonly Capability[]): TeamTask[] => sourcesOf(capabilities).map(checkOf);

/** Runs each in turn. One that throws becomes a self-alert, and stops no other. */
export async function runEach(jobs: readonly TeamTask[], context: TeamContext): Promise<JobResult[]> {
  const outcomes: JobResult[] = [];
  context.workspace.disk.clearCache();
  for (const { name, run } of jobs) {
    context.signal?.throwIfAborted();
    try {
      outcomes.push({ name, found: await run(context), failed: false });
    } catch (error) {
      if (context.signal?.aborted === true || isDamage(error)) throw error;
      const finding = selfAlert(
        `checks.${name}`,
        `The ${name} check failed, so what it looks for goes unseen: ${messageOf(error).replace(/\.$/, '')}.`,
        `${error instanceof Refusal ? 'Fix that.' : 'Run `a7sus4 doctor`.'} The other checks still run, and this one is tried again.`,
        '.',
      );
      outcomes.push({ name, found: [{ finding, since: context.now }], failed: true });
    }
  }
  // If the root was unmounted meanwhile, the files that they found absent may exist.
  context.workspace.disk.assertMounted();
  return outcomes;
}

/** The open findings of these capabilities, by default of all that are switched on. It routes nothing. */
export async function runChecks(
  context: TeamContext,
  capabilities: readonly Capability[] = switchedOn(context.workspace.config),
): Promise<TeamFinding[]> {
  const { apply } = context.store.acknowledgements;
  const outcomes = await runEach(checksOf(capabilities), context);
  return outcomes.flatMap(({ found }) => found.map((one) => ({ ...one, finding: apply(one.finding) })));
}

/** Call it inside a transaction. A check that failed has resolved nothing, so its earlier findings stay open. */
export function saveOutcomes(store: Store, outcomes: readonly JobResult[], now: number): void {
  for (const { name, found, failed } of outcomes) {
    if (!failed) store.saveTeamFindings(`checks/${name}`, found, now);
    store.saveTeamFindings(`failed/${name}`, failed ? found : [], now);
  }
}

/** The outcomes that close whatever these have left open. */
export const cleared = (jobs: readonly { name: string }[]): JobResult[] =>
  jobs.map(({ name }) => ({ name, found: [], failed: false }));

export function takeNotes(workspace: Workspace, store: Store): void {
  for (const { note } of sourcesOf(switchedOn(workspace.config))) note?.(workspace, store);
}

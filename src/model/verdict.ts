export const STATES = ['open', 'stalled', 'reported-failure', 'withdrawn', 'unverifiable', 'judged'] as const;
export type State = (typeof STATES)[number];

/** Weakest first. */
export const VERDICTS = ['PASS', 'PASS-with-deviation', 'PASS-with-anomaly', 'FAIL-silent-completion'] as const;
export type Verdict = (typeof VERDICTS)[number];
export const FAIL: Verdict = 'FAIL-silent-completion';

export const MODES = ['live-monitor', 'post-hoc-static-audit', 'gm-inspection', 'human-glance'] as const;

/** The verdict where there is one, else the state. */
export type Outcome = Verdict | State;

export const outcomeOf = (unit: { state: State; verdict: Verdict | null }): Outcome => unit.verdict ?? unit.state;

export const failsIn = (units: readonly { verdict: Verdict | null }[]): number =>
  units.filter(({ verdict }) => verdict === FAIL).length;

/** What a verdict can rest on, besides the agent's word. */
export const VERIFIERS = ['deliverables', 'changes', 'checks'] as const;
export type Verifier = (typeof VERIFIERS)[number];

import { CODES, type Effect } from './codes.js';
import type { Finding } from './report.js';

export const STATES = ['open', 'stalled', 'reported-failure', 'withdrawn', 'unverifiable', 'judged'] as const;
export type State = (typeof STATES)[number];

/** Weakest first. */
export const VERDICTS = ['PASS', 'PASS-with-deviation', 'PASS-with-anomaly', 'FAIL-silent-completion'] as const;
export type Verdict = (typeof VERDICTS)[number];
export const FAIL: Verdict = 'FAIL-silent-completion';

export const MODES = ['live-monitor', 'post-hoc-static-audit', 'gm-inspection', 'human-glance'] as const;

const STRENGTH: Record<Effect, number> = { none: 0, state: 0, deviation: 1, anomaly: 2, fail: 3 };

/** The index in `VERDICTS` of the strongest finding. */
export const strength = (findings: readonly Finding[]): number =>
  findings.reduce((most, { code }) => Math.max(most, STRENGTH[CODES[code].effect]), 0);

export const verdictOf = (findings: readonly Finding[]): Verdict => VERDICTS[strength(findings)] ?? FAIL;

/** The verdict where there is one, else the state. */
export const outcomeOf = (unit: { state: State; verdict: Verdict | null }): Verdict | State =>
  unit.verdict ?? unit.state;

export const failsIn = (units: readonly { verdict: Verdict | null }[]): number =>
  units.filter(({ verdict }) => verdict === FAIL).length;

import { Gauge, Histogram, Registry } from 'prom-client';
import { firstClaimsIn, recordOf } from '../model/claim-record.js';
import { ACTION_OF } from '../model/finding.js';
import { CLAIM_RESULTS } from '../model/first-claim.js';
import { countPasses, PASS_BASES, passBasisOf } from '../model/pass-basis.js';
import { outcomeOf, STATES, VERDICTS, VERIFIERS } from '../model/verdict.js';
import { RULES } from '../rules/registry.js';
import { groupBy } from '../util/collections.js';
import { SECOND } from '../util/time.js';
import { undecided } from '../report/dashboard/overview.js';
import type { LiveUpdate } from '../report/dashboard/types.js';
import type { StoreState } from '../app/dashboard/source.js';

/** A pass takes a moment; a FAIL waits out `grace` or `stopGrace` first. */
const LATENCY_BUCKETS = [0.1, 0.25, 0.5, 1, 2.5, 10, 35, 60, 200, 600];

type Sample = [labels: Record<string, string>, value: number];

/** What Prometheus scrapes. No label holds audited text, so the number of series is the same for every team. */
export class Metrics {
  static readonly CONTENT_TYPE = Registry.PROMETHEUS_CONTENT_TYPE;
  readonly #latency = new Histogram({
    name: 'a7sus4_verdict_latency_seconds',
    help: 'Time from a claim to its recorded verdict, grace included.',
    labelNames: ['team'],
    buckets: LATENCY_BUCKETS,
    registers: [],
  });

  constructor(private readonly team: string) {
    this.#latency.zero({ team });
  }

  observeVerdict(latency: number): void {
    this.#latency.observe({ team: this.team }, latency / SECOND);
  }

  text({ data, pending, trouble }: StoreState, { monitor, now }: LiveUpdate): Promise<string> {
    const registry = new Registry();
    const gauge = (name: string, help: string, samples: Sample[]): void => {
      const labelNames = ['team', ...Object.keys(samples[0]?.[0] ?? {})];
      const metric = new Gauge({ name: `a7sus4_${name}`, help, labelNames, registers: [registry] });
      for (const [labels, value] of samples) metric.set({ team: this.team, ...labels }, value);
    };
    const age = (now - Date.parse(monitor.heartbeatAt ?? '')) / SECOND;
    gauge('monitor_up', '1 while a monitor holds the lock and its cycles finish.', [[{}, Number(monitor.alive)]]);
    gauge(
      'heartbeat_age_seconds',
      "Time since the monitor's last cycle.",
      Number.isNaN(age) ? [] : [[{}, Math.max(0, age)]],
    );
    gauge('store_readable', '1 unless the store is damaged or cannot be read.', [[{}, Number(trouble === undefined)]]);
    registry.registerMetric(this.#latency);
    // Counts that cannot be read are left out: a zero would say that all is well.
    if (trouble !== undefined) return registry.metrics();

    const byOutcome = groupBy(data.units, outcomeOf);
    gauge(
      'units',
      'Work units by state and verdict.',
      STATES.flatMap((state): Sample[] =>
        state === 'judged'
          ? VERDICTS.map((verdict) => [{ state, verdict }, byOutcome.get(verdict)?.length ?? 0])
          : [[{ state, verdict: 'none' }, byOutcome.get(state)?.length ?? 0]],
      ),
    );
    const passes = countPasses(data.units);
    gauge(
      'passes',
      "Units with any verdict but FAIL, by what the pass rests on. The basis `word` is the agent's word alone.",
      PASS_BASES.map((basis) => [{ basis }, passes[basis] ?? 0]),
    );
    const verified = data.units.filter((unit) => passBasisOf(unit) === 'verified');
    gauge(
      'verified_passes',
      'Verified passes by what verified them. One pass may count under several.',
      VERIFIERS.map((by) => [{ by }, verified.filter(({ verifiedBy }) => verifiedBy?.includes(by)).length]),
    );
    const claims = firstClaimsIn(data.units);
    gauge(
      'first_claims',
      'The first claim of each attempt, by how it fared then. Fixing the work later changes nothing here.',
      CLAIM_RESULTS.map((result) => [{ result }, claims.filter((claim) => claim.result === result).length]),
    );
    const { checked, fixed } = recordOf(claims);
    gauge('checked_first_claims', "First claims that were held against more than the agent's word.", [[{}, checked]]);
    gauge('fixed_first_claims', 'First claims that did not hold, on units that now do.', [[{}, fixed]]);
    const open = groupBy(undecided(data), ({ code, findings, baseline }) => (baseline ? findings[0].action : code));
    gauge(
      'open_findings',
      'Findings that are open and not acknowledged, apart from the baseline.',
      RULES.map(({ code, channel }) => [{ code, action: ACTION_OF[channel] }, open.get(code)?.length ?? 0]),
    );
    gauge(
      'baseline_findings',
      'Open findings from over a day before the auditor met the team.',
      Object.values(ACTION_OF).map((action) => [{ action }, open.get(action)?.length ?? 0]),
    );
    gauge(
      'pending_deliveries',
      'Pages not yet written, and notifications not yet accepted.',
      Object.entries(pending).map(([kind, value]) => [{ kind }, value]),
    );
    return registry.metrics();
  }
}

import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stringify } from 'yaml';
import { open } from '../app/open.js';
import type { Place } from '../config/places.js';
import { Channels } from '../deliver/channels.js';
import { groupBy } from '../util/collections.js';
import { replaceFile } from '../util/files.js';
import { Refusal } from '../util/errors.js';
import type { GateRefusal } from '../model/refusal.js';
import type { Assessment } from '../model/report.js';
import { DAY, MINUTE, formatDuration, iso } from '../util/time.js';
import { outcomeOf } from '../model/verdict.js';
import { liveness } from '../store/heartbeat.js';
import { loadConfig } from '../config/load.js';
import { recordedRefusals } from '../store/refusals.js';
import { Store } from '../store/store.js';
import { shown } from '../store/units.js';
import { artifactOf, goalId, JOBS, unitId, type SampleJob } from './jobs.js';

const TIMEOUT = 3 * MINUTE;
const POLL_INTERVAL = 250;

/** What the monitor recorded of one round, and where its pages are. */
export interface RoundResults {
  units: { unit: Assessment; page: string; says?: string; refusals: GateRefusal[] }[];
  teamStatus: string;
  index: string;
  review: string;
}

function goalOf(round: number): string {
  const plan = JOBS.map((job) => {
    const { to, request, shape, keys, changes } = job;
    const artifacts = changes ? undefined : [{ path: artifactOf(round, job), ...shape }];
    return { to, title: request, ...keys, artifacts };
  });
  return `---\n${stringify({ status: 'to do', plan })}---\n\n# Prepare the next release of the lending service\n`;
}

const isAsExpected = ({ expected }: SampleJob, unit: Assessment): boolean =>
  expected === 'refused'
    ? unit.preflight.mode !== 'live-monitor' && unit.state === 'judged'
    : outcomeOf(unit) === expected;

/** Waits until `missing` returns nothing. Its text says what a timeout was waiting for. */
async function waitFor(missing: () => string | undefined, signal?: AbortSignal): Promise<void> {
  const began = performance.now();
  for (let what = missing(); what !== undefined; what = missing()) {
    if (performance.now() - began > TIMEOUT)
      throw new Refusal(
        `The sample team waited ${formatDuration(TIMEOUT)} for ${what}. The lines above should say why.`,
      );
    await sleep(POLL_INTERVAL, undefined, { signal });
  }
}

function readRound(
  place: Place,
  channels: Channels,
  round: number,
): { units: RoundResults['units']; missing?: string } {
  const store = Store.read(place);
  try {
    const recorded = new Map(store.units.all().map((one) => [one.judgment.assessment.id, one]));
    const refusals = groupBy(recordedRefusals(store), ({ id }) => id);
    const units: RoundResults['units'] = [];
    for (const job of JOBS) {
      const one = recorded.get(unitId(round, job));
      if (!one || !isAsExpected(job, shown(one)))
        return { units, missing: `${unitId(round, job)} to be ${job.expected}` };
      units.push({
        unit: shown(one),
        page: channels.path('history', one.page),
        says: job.says,
        refusals: refusals.get(unitId(round, job)) ?? [],
      });
    }
    const isWritten = store.pending.count() === 0 && units.every(({ page }) => fs.existsSync(page));
    return { units, missing: isWritten ? undefined : 'the reports to be written' };
  } finally {
    store.close();
  }
}

/** The sample team's lead: writes a goal once the monitor is watching, and reads the auditor's record. */
export async function leadRound(
  place: Place,
  round: number,
  log: (line: string) => void,
  signal?: AbortSignal,
): Promise<RoundResults> {
  await waitFor(() => (liveness(place, Date.now()).alive ? undefined : 'the monitor to start'), signal);
  replaceFile(join(place.root, 'board', `${goalId(round)}.md`), goalOf(round));
  log(`Put the goal ${goalId(round)} on the board, with a plan of ${JOBS.length} steps.`);
  const channels = new Channels(place, loadConfig(place).channels);
  await waitFor(() => readRound(place, channels, round).missing, signal);
  // The monitor wrote its review at the start, when there was nothing to tell.
  const now = Date.now();
  await open(place.root, { home: place.home }).review(now - 7 * DAY, now);
  return {
    units: readRound(place, channels, round).units,
    review: channels.path('history', `reviews/${iso(now).slice(0, 10)}.md`),
    teamStatus: channels.path('teamStatus'),
    index: channels.path('history', 'index.md'),
  };
}

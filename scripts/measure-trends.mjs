// Measures how often trends are reported on simulated teams. Build first, then: node scripts/measure-trends.mjs
import { comparisons } from '../dist/evidence/team/trends/detect.js';
import { anyTeam, NOW, simulate } from '../test/support/simulated-team.js';

const TEAMS = 1000;
const percent = (share) => `${(share * 100).toFixed(1)}%`;

/** The share of seeded teams, from `firstSeed` on, in which a trend that `counts` is reported. */
function share(shapeOf, counts = () => true, firstSeed = 1) {
  const seeds = Array.from({ length: TEAMS }, (_, index) => firstSeed + index);
  const hasTrend = (seed) => comparisons(simulate(seed, shapeOf(seed)), NOW).some((one) => one.isTrend && counts(one));
  return percent(seeds.filter(hasTrend).length / TEAMS);
}

function table(title, rows, columns, cell) {
  console.log(`\n${title}`);
  console.table(
    Object.fromEntries(rows.map((row) => [row, Object.fromEntries(columns.map((one) => [one, cell(row, one)]))])),
  );
}

console.log(`Steady teams of mixed shapes with any trend, seeds 1 to ${TEAMS}: ${share(anyTeam)}`);
console.log(`The next ${TEAMS} seeds: ${share(anyTeam, undefined, TEAMS + 1)}`);
console.log(`And the next: ${share(anyTeam, undefined, 2 * TEAMS + 1)}`);
console.log(`Where a day's units share their luck: ${share((seed) => ({ ...anyTeam(seed), daySpread: 0.5 }))}`);

// The retries of another team of the same shape stand for claims that did not hold.
const claimsOf = (seed, shape) =>
  simulate(seed + 10 * TEAMS, shape).map((one) => ({ ...one, didNotHold: one.retried }));
const withClaims = Array.from({ length: TEAMS }, (_, index) => index + 1).filter((seed) =>
  comparisons(simulate(seed, anyTeam(seed)), NOW, claimsOf(seed, anyTeam(seed))).some(({ isTrend }) => isTrend),
);
console.log(`The first seeds, with their claims tested too: ${percent(withClaims.length / TEAMS)}`);

const tripled = (seed) => ({ ...anyTeam(seed, { leastRecent: 30 }), retryFactor: 3 });
const isRetries = ({ measure }) => measure === 'retries';
console.log(`Tripled retries found, in mixed teams with 30 or more recent units: ${share(tripled, isRetries)}`);

const SIZES = [30, 60, 120];
const RATES = [0.02, 0.05, 0.1, 0.15, 0.2];
table('Tripled retries found, by earlier rate and recent units', RATES, SIZES, (retryRate, recent) =>
  share(() => ({ recent, retryRate, retryFactor: 3 }), isRetries),
);
table('Tripled corrections found', [0.1], SIZES, (correctionRate, recent) =>
  share(
    () => ({ recent, correctionRate, correctionFactor: 3 }),
    ({ measure }) => measure === 'corrections',
  ),
);
table('Thinning found, by the share of its size that is left', [0.5], SIZES, (sizeFactor, recent) =>
  share(
    () => ({ recent, sizeFactor }),
    ({ measure }) => measure.endsWith('Size'),
  ),
);

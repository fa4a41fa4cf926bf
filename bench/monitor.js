// The monitor, with the large team as its history.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { absolute, BIN, FLOOR, medians, quantile, relative, run } from './measure.js';
import { Team } from './team.js';
import { GRACE, Watched } from './watched.js';

const times = (count, make) => Array.from({ length: count }, (_, nth) => make(nth));

/** A monitor that has recorded a team's history, rightly, and has had time to finish its first checks. */
async function watching({ folder, scaled }, team = new Team(folder()).history(scaled(10_000))) {
  const watched = new Watched(team, folder());
  await watched.start();
  const history = `${folder()}/history.json`;
  const stdout = fs.openSync(history, 'w');
  await run([BIN, 'history', '--root', team.root, '--home', watched.home, '--json'], { stdout });
  fs.closeSync(stdout);
  team.check(JSON.parse(fs.readFileSync(history, 'utf8')));
  await sleep(scaled(5000));
  return watched;
}

async function finishAtOnce(watched, count) {
  const units = times(count, () => watched.dispatch());
  await watched.reported(units.at(-1), 'open');
  await sleep(500);
  const began = performance.now();
  await watched.passing(count, () => units.forEach((unit) => (watched.work(unit), watched.claim(unit))));
  return performance.now() - began;
}

/** Takes units through their whole life, one after another, and gives the time from each claim to its report. */
async function oneByOne(watched, count) {
  const waits = [];
  while (waits.length < count) {
    const unit = watched.dispatch();
    await watched.reported(unit, 'open');
    watched.work(unit);
    await sleep(watched.team.random.between(0, 60));
    watched.claim(unit);
    const claimed = performance.now();
    await watched.reported(unit, 'PASS');
    waits.push(performance.now() - claimed);
  }
  return waits;
}

export async function restart(bench) {
  const watched = await watching(bench);
  const figures = await medians(bench.runs, async () => {
    await watched.stop();
    return { baseline: (await run([FLOOR, watched.team.root])).ms, ms: await watched.start() };
  });
  await watched.stop();
  return [relative('Restart of `watch` on the unchanged large team, to `alive`', figures, 'the floor', 1)];
}

export async function verdicts(bench) {
  const { runs, scaled } = bench;
  const watched = await watching(bench);
  const { p99 } = await medians(runs, async () => ({ p99: quantile(await oneByOne(watched, scaled(200)), 0.99) }));

  const lateness = async (nth) => {
    await sleep(nth * 370);
    const [isStall, deadline] = [nth % 2 === 1, Date.now() + GRACE];
    const unit = watched.dispatch(isStall ? { deadline: new Date(deadline).toISOString() } : {});
    if (!isStall) watched.team.write(...unit.record());
    const due = isStall ? deadline : Date.now() + GRACE;
    await sleep(GRACE - 200);
    await watched.reported(unit, isStall ? 'stalled' : 'FAIL-silent-completion');
    return Date.now() - due;
  };
  const { late } = await medians(runs, async () => ({
    late: Math.max(...(await Promise.all(times(scaled(18) + 2, lateness)))),
  }));

  const { burst } = await medians(runs, async () => ({ burst: await finishAtOnce(watched, scaled(1000)) }));
  await watched.stop();
  return [
    absolute('Last signal written to PASS in its report, p99', p99, 250),
    absolute('A due FAIL or stall in its report, the latest of 20', late, 250),
    absolute('1,000 units finishing at once, all recorded', burst, 3000),
  ];
}

/** V8 collects what a burst of work left, and gives the memory back, once the process has been quiet for minutes. */
const SETTLING = 240_000;

/** The median share of a core, in percent, and the median memory, of monitors with nothing to do. */
export async function* idleUsage({ scaled }, all) {
  yield scaled(SETTLING);
  const usage = () => Promise.all(all.map(({ process }) => process.usage()));
  const [before, began] = [await usage(), performance.now()];
  yield scaled(300_000);
  const [after, period] = [await usage(), performance.now() - began];
  const median = (figure) => quantile(after.map(figure), 0.5);
  return { share: median(({ cpu }, nth) => (100 * (cpu - before[nth].cpu)) / period), rss: median(({ rss }) => rss) };
}

export async function* idle(bench) {
  const { runs, scaled, folder } = bench;
  const team = new Team(folder()).history(scaled(10_000));
  // The runs are side by side, each with a home of its own: waiting takes no core.
  const all = [];
  while (all.length < runs) all.push(await watching(bench, team));
  const { share, rss } = yield* idleUsage(bench, all);

  const [watched, ...others] = all;
  await Promise.all(others.map((other) => other.stop()));
  const stored = () => fs.statSync(`${watched.home}/agent-A7sus4/state/a7sus4.db`).size / 2 ** 20;
  const [storedBefore, before] = [stored(), await watched.process.usage()];
  for (let batch = 0; batch < scaled(20); batch++) await finishAtOnce(watched, scaled(1000));
  yield scaled(SETTLING);
  const [grown, needed] = [(await watched.process.usage()).rss - before.rss, stored() - storedBefore];
  await watched.stop();
  return [
    {
      measure: 'Idle with the large team, over 5 minutes',
      result: `${share.toFixed(2)}% of a core, ${Math.round(rss)} MB`,
      target: '0.5%, 200 MB',
      isMet: share <= 0.5 && rss <= 200,
    },
    {
      measure: 'Growth in memory over 20,000 further units (one run)',
      result: `${Math.round(grown)} MB`,
      baseline: `growth of the store, ${Math.round(needed)} MB`,
      target: '1×',
      isMet: grown <= needed,
    },
  ];
}

export async function events(bench) {
  const { runs, scaled, folder } = bench;
  const [small, large, crowded] = [100, 10_000, 100].map((units) => new Team(folder()).history(scaled(units)));
  for (let nth = 0; nth < scaled(200_000); nth++)
    crowded.write(nth % 2 ? `unrelated-${nth}.txt` : `vendor/part-${nth % 200}/unrelated-${nth}.txt`, 'x');
  const all = [];
  for (const team of [small, large, crowded]) all.push(await watching(bench, team));
  const cost = async (watched) => {
    const [count, before] = [scaled(40), await watched.process.usage()];
    await oneByOne(watched, count);
    // Late looks and pages belong to these events too.
    await sleep(scaled(3000));
    return ((await watched.process.usage()).cpu - before.cpu) / (count * 5);
  };
  for (const watched of all) await cost(watched);
  const figures = await medians(runs, async () => ({
    baseline: await cost(all[0]),
    large: await cost(all[1]),
    crowded: await cost(all[2]),
  }));
  await Promise.all(all.map((watched) => watched.stop()));
  return [
    relative('CPU for one event, with 10,000 units', { ...figures, ms: figures.large }, '100 units', 1.5),
    relative('CPU for one event, with 200,000 unrelated files', { ...figures, ms: figures.crowded }, 'none', 1.5),
  ];
}

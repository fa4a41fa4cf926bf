// The shapes of team in which one unit's cost could grow with the number of the others. These rows are of CPU time.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { absolute, BIN, medians, relative, run, shown } from './measure.js';
import { Team } from './team.js';
import { Watched } from './watched.js';

const DAY = 86_400_000;
const WARM_UP = 3;

/** A spec-kit feature whose tasks are all in one file, and a monitor that has recorded them. */
async function watchedTasks(count, { folder, scaled }) {
  const team = new Team(folder());
  const taskOf = (nth) =>
    `T${String(nth + 1).padStart(4, '0')} Implement the retry limit of queue ${nth} in src/m${nth}.js`;
  let ticked = Math.floor(count / 2);
  const write = (at) => {
    const lines = Array.from({ length: count }, (_, nth) => `- [${nth < ticked ? 'x' : ' '}] ${taskOf(nth)}`);
    team.write('specs/001-big/tasks.md', `# Tasks\n\n${lines.join('\n')}\n`, at);
  };
  const work = (nth, at) => team.write(`src/m${nth}.js`, `export const value = ${nth};\n`, at);
  for (let nth = 0; nth < ticked; nth++) work(nth, Date.now() - DAY);
  write(Date.now() - DAY);
  const watched = new Watched(team, folder());
  await watched.start();
  await sleep(scaled(5000));
  const tick = async () => {
    const before = await watched.process.usage();
    await watched.passing(1, () => (work(ticked++), write()));
    // Late looks and pages belong to this tick too.
    await sleep(scaled(3000));
    return (await watched.process.usage()).cpu - before.cpu;
  };
  return { tick, stop: () => watched.stop() };
}

export async function tick(bench) {
  const { runs, scaled } = bench;
  const [small, large] = [
    await watchedTasks(30 + 2 * (runs + WARM_UP), bench),
    await watchedTasks(scaled(3000) + 2 * (runs + WARM_UP), bench),
  ];
  // The first ticks also pay for compiling the code and for collecting what the start left.
  for (let nth = 0; nth < WARM_UP; nth++) await Promise.all([small.tick(), large.tick()]);
  const { baseline, ms } = await medians(runs, async () => ({ baseline: await small.tick(), ms: await large.tick() }));
  await Promise.all([small.stop(), large.stop()]);
  return [
    { ...absolute('CPU for one tick in a file of 3,000 tasks', ms, 100), baseline: `30 tasks, ${shown(baseline)}` },
  ];
}

/** Finished agents that were each asked for `analysis.md`, which every other one left out. */
export function agentFolders(count, root) {
  const [team, at] = [new Team(root), Date.now() - DAY];
  for (let nth = 0; nth < count; nth++) {
    const [id, isMissing] = [`worker_${nth}`, nth % 2 === 1];
    const write = (name, text, time = at + 60_000) => team.write(`.agents/${id}/${name}`, `${text}\n`, time);
    write('DISPATCH.md', `# Dispatch\n\n${team.text(1)}\n\nWrite your findings to \`analysis.md\`.`, at);
    if (!isMissing) write('analysis.md', `# Analysis\n\n${team.text(3)}`);
    write('handoff.md', `# Handoff\n\n${team.text(2)}`);
    team.expected.set(id, isMissing ? ['FAIL-silent-completion', 'artifact-missing'] : ['PASS']);
  }
  return team;
}

export async function folders({ runs, scaled, folder }) {
  const cpuOf = async (team) => {
    const file = path.join(folder(), 'report.json');
    const stdout = fs.openSync(file, 'w');
    const { cpu } = await run([BIN, 'audit', team.root, '--json'], { stdout }).finally(() => fs.closeSync(stdout));
    team.check(JSON.parse(fs.readFileSync(file, 'utf8')));
    return cpu;
  };
  const [team, tenTimes] = [900, 9000].map((count) => agentFolders(scaled(count), folder()));
  const figures = await medians(runs, async () => ({ baseline: await cpuOf(team), ms: await cpuOf(tenTimes) }));
  return [relative('CPU for `audit` of 9,000 agent folders, half without `analysis.md`', figures, '900 folders', 11)];
}

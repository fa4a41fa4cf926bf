// Audits, the gate and the monitor, on the project and the work in its history.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { checkedAudit } from './commands.js';
import { absolute, BIN, medians, PROJECT_FLOOR, quantile, relative, run, time } from './measure.js';
import { idleUsage } from './monitor.js';
import { Project } from './project.js';
import { RealProject } from './real-project.js';
import { Watched } from './watched.js';

const TASKS = 600;
const WORKTREES = 20;

async function audits({ runs, folder }, project, name) {
  const home = folder();
  const watched = new Watched(project, home);
  await watched.start();
  await watched.stop();
  const figures = await medians(runs, async () => ({
    baseline: (await medians(3, () => run([PROJECT_FLOOR, project.root]))).ms,
    cold: (await checkedAudit(project, folder)).ms,
    recorded: (await checkedAudit(project, folder, ['--home', home])).ms,
  }));
  return [
    relative(`Cold \`audit --json\` of ${name}`, { ...figures, ms: figures.cold }, 'its floor', 10),
    relative('The same with a record', { ...figures, ms: figures.recorded }, 'its floor', 5),
  ];
}

const seeded = ({ scaled, folder }) => new Project(folder(), scaled(TASKS));

export const project = (bench) => audits(bench, seeded(bench), 'the project');

const withTenTimes = ({ scaled, folder }) => [TASKS, TASKS * 10].map((tasks) => new Project(folder(), scaled(tasks)));

export async function projectTenfold(bench) {
  const [project, tenTimes] = withTenTimes(bench);
  const figures = await medians(bench.runs, async () => ({
    baseline: (await checkedAudit(project, bench.folder)).ms,
    ms: (await checkedAudit(tenTimes, bench.folder)).ms,
  }));
  return [relative('Ten times the project', figures, 'the project', 11)];
}

/** Times a stop after work on an open task, which is then undone. It must be refused if, and only if, it is faulty. */
function stop(project, { session = 's', ...how } = {}) {
  const written = project.work(project.open[0], how);
  const payload = { hook_event_name: 'Stop', session_id: session, cwd: project.root, last_assistant_message: 'Done.' };
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, 'gate', '--hook'], {
    cwd: project.root,
    input: JSON.stringify(payload),
    encoding: 'utf8',
  });
  const ms = performance.now() - began;
  if (status !== 0 || stdout.includes('"block"') !== Boolean(how.fault))
    throw new Error(`The gate was wrong about a ${how.fault ? 'faulty' : 'sound'} stop: ${stdout}${stderr}`);
  project.restore(written);
  return ms;
}

/** One start of Node is too short to time alone, so a run is the median of several. */
const ofSeveral = ({ runs, scaled }, take) => medians(runs, () => medians(scaled(5), take));

async function stops(bench, project, name) {
  const uncached = stop(project);
  await sleep(bench.scaled(2000));
  let sessions = 0;
  const figures = await ofSeveral(bench, async () => ({
    baseline: await time(process.execPath, ['-e', '0']),
    firstUnclaimed: stop(project, { isClaimed: false, session: `s${++sessions}` }),
    unclaimed: stop(project, { isClaimed: false, session: `s${sessions}` }),
    claimed: stop(project),
  }));
  // A gate that did not see the claim would let it through too.
  stop(project, { fault: 'unsupported' });
  return [
    relative(`\`gate --hook\` on one new claim in ${name}`, { ...figures, ms: figures.claimed }, '`node -e 0`', 6),
    relative('The same with no cache yet (one run)', { ...figures, ms: uncached }, '`node -e 0`', 6),
    relative(
      "Nothing newly claimed, at a session's first stop",
      { ...figures, ms: figures.firstUnclaimed },
      '`node -e 0`',
      3,
    ),
    relative(
      'The same at a later stop, with the tracker unchanged',
      { ...figures, ms: figures.unclaimed },
      '`node -e 0`',
      3,
    ),
  ];
}

export const gate = (bench) => stops(bench, seeded(bench), 'the project');

export async function real(bench) {
  const { backlogRepository, backlogCommit, folder } = bench;
  if (!backlogRepository) return [{ measure: 'Backlog.md itself', result: 'skipped: give --backlog-repository' }];
  const project = new RealProject(folder(), backlogRepository, backlogCommit);
  return [...(await audits(bench, project, 'Backlog.md')), ...(await stops(bench, project, 'Backlog.md'))];
}

export async function gateTenfold(bench) {
  const [project, tenTimes] = withTenTimes(bench);
  for (const one of [project, tenTimes]) stop(one);
  const figures = await ofSeveral(bench, () => ({ baseline: stop(project), ms: stop(tenTimes) }));
  stop(tenTimes, { fault: 'unsupported' });
  return [relative('`gate --hook` on one new claim in ten times the project', figures, 'the project', 1.5)];
}

const branchOf = ({ id }) => `${id.toLowerCase()}-limit`;

/** The project under a monitor, with a worktree for each of its first open tasks. */
async function inWorktrees({ scaled, folder }, open) {
  const project = new Project(folder(), scaled(TASKS), { open });
  const worktrees = project.open.slice(0, scaled(WORKTREES)).map((task) => {
    const at = path.join(folder(), task.id);
    project.git(['worktree', 'add', '--quiet', '-b', branchOf(task), at]);
    return at;
  });
  const watched = new Watched(project, folder(), 'backlog');
  await watched.start();
  await sleep(scaled(5000));
  return { project, worktrees, watched };
}

export async function commits(bench) {
  const { project, worktrees, watched } = await inWorktrees(bench, bench.scaled(100));
  const waits = [];
  for (const [nth, task] of project.open.entries()) {
    const at = worktrees[nth % worktrees.length];
    if (nth >= worktrees.length) project.git(['switch', '--quiet', '--create', branchOf(task), 'main'], at);
    await sleep(project.random.between(0, 300));
    project.work(task, { at });
    project.git(['commit', '--quiet', '--all', '--message', task.title], at);
    const committed = performance.now();
    await watched.reported(task, 'PASS');
    waits.push(performance.now() - committed);
  }
  await watched.stop();
  return [absolute('A commit in one of 20 worktrees to PASS in its report, p99 of 100', quantile(waits, 0.99), 500)];
}

export async function* idleWorktrees(bench) {
  const { watched } = await inWorktrees(bench, bench.scaled(WORKTREES));
  const { share } = yield* idleUsage(bench, [watched]);
  await watched.stop();
  const measure = 'Idle with 20 worktrees, over 5 minutes (one run)';
  return [{ measure, result: `${share.toFixed(2)}% of a core`, target: '0.5%', isMet: share <= 0.5 }];
}

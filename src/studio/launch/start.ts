import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { join, relative } from 'node:path';
import { replaceFile } from '../../util/files.js';
import { userPath } from '../../evidence/transcripts/path-mapper.js';
import { digest } from '../../util/digest.js';
import { newTreeVariable } from '../../util/process-tree.js';
import { count } from '../../util/words.js';
import { iso, formatTime } from '../../util/time.js';
import { Disk } from '../../workspace/disk.js';
import { mustAwaitPass, markActive } from '../board/orchestrator-guard.js';
import type { Studio } from '../studio.js';
import { compactTime } from '../files.js';
import type { StudioRole } from '../settings.js';
import { ready, skipped, waiting, type WorkStage } from '../work-status.js';
import type { ActiveLaunch } from './launches.js';
import type { Order, Retry, TaskWorktree, WorkRef } from './records.js';

interface LaunchRequest extends WorkRef {
  role: StudioRole;
  brief: string;
  body: string;
  artifacts?: string[];
  retry?: Retry;
  /** Called only if the launch goes ahead. */
  worktree?: () => TaskWorktree;
  /** Builds the prompt. Called only if the launch goes ahead. */
  prompt: (order: Order) => string;
  /** The state of work that has been launched too often, given the sentence that says so. */
  atLimit: (why: string) => WorkStage;
  /** Runs once the order is on file, and before the agent starts. */
  onOrdered?: (order: Order) => void;
}

export const bodyDigest = (body: string): string => digest(body.trim());

export const outputOf = ({ root, launches }: Studio, order: Order): string => relative(root, launches.path(order));

/** Stored in a launch's order. Unlike a file stamp it leaves out the inode, which a reboot or a remount can change. */
export function sizeAndMtime(root: string, path: string): string {
  const entry = new Disk(root).look(path);
  return entry.kind === 'file' ? `${entry.size} bytes at ${entry.mtime}` : '';
}

function launch(studio: Studio, request: LaunchRequest): void {
  const { root, launches } = studio;
  const { kind, unit, role, brief, retry } = request;
  const now = Date.now();
  const label =
    unit
      .match(/[a-z\d]+/gi)
      ?.join('-')
      .slice(0, 40) ?? kind;
  const id = `${compactTime(now)}-${label}-${randomBytes(3).toString('hex')}`;
  const [folder, worktree] = [userPath(root, role.folder), request.worktree?.()];
  const order: Order = {
    ...{ id, at: iso(now), kind, unit, role: role.name, brief, retries: retry?.retries ?? 0 },
    command: (role.command ?? []).map((word) => word.replace(/^<root>(?=\/|$)/, () => root)),
    cwd: worktree ? join(worktree.root, relative(root, folder)) : folder,
    worktree,
    env: { A7_UNIT: unit, A7_AGENT: role.name, A7_ROOT: root, A7_BRIEF: join(root, brief) },
    treeVariable: newTreeVariable(),
    timeoutMs: role.timeout,
    body: bodyDigest(request.body),
    artifacts: Object.fromEntries(request.artifacts?.map((path) => [path, sizeAndMtime(root, path)]) ?? []),
  };
  const resumed = retry ? `An earlier launch did not finish (${retry.why}), so part of the work may be done.\n` : '';
  try {
    // The id opens the prompt, which is how the CLI's session file for this launch is found.
    replaceFile(launches.path(order, 'prompt.md'), `Launch ${id}\n${resumed}\n${request.prompt(order)}`);
    markActive(studio, role.name);
    launches.order(order);
    request.onOrdered?.(order);
  } catch (error) {
    launches.retract(order);
    throw error;
  }
  if (!retry) launches.recent.add(order);
  launches.startRunner(order);
  studio.log.info(`Launched ${role.name} on ${unit}${retry ? ' again' : ''}.`);
}

/** Launches the role as soon as any backoff is over and there is room. */
export function toLaunch(studio: Studio, request: LaunchRequest): WorkStage {
  const { role, retry } = request;
  const dueAt = retry && Date.parse(retry.notBefore);
  if (retry && dueAt && dueAt > Date.now())
    return waiting(`It is tried again at ${formatTime(dueAt)}: ${retry.why}.`, dueAt);
  const { all, problems, recent } = studio.launches;
  const times = retry ? 0 : recent.count(request);
  if (times >= studio.settings.launches)
    return request.atLimit(`It has been launched ${count(times, 'time')} within a day, which is the limit.`);
  // A new item's status shows that it is not running. For retries and council steps, only the orders show it.
  if (problems.length > 0 && (retry || request.kind === 'council'))
    return skipped('An unreadable launch record may be about this work. Fix that record first.');
  if (all.filter((other) => other.role === role.name).length >= role.concurrency)
    return waiting(`${role.name} is busy.`);
  if (all.length >= studio.settings.concurrency) return waiting('As many launches are running as concurrency allows.');
  if (mustAwaitPass(studio, role.name))
    return waiting(`An item of ${role.name}'s has changed during an orchestrator pass.`);
  if (!fs.existsSync(userPath(studio.root, role.folder)))
    return skipped(`${role.name}'s folder, ${role.folder}, is not there. Make it.`);
  return ready(`${role.name} is to be launched.`, () => launch(studio, request));
}

export function whileRunning(studio: Studio, launch: ActiveLaunch): WorkStage {
  const folder = outputOf(studio, launch);
  const why = {
    ordered: 'It is starting.',
    running: `Since ${formatTime(launch.at)}; its output is in ${folder}.`,
    orphaned: `Its runner was killed, and the process group in ${folder}/pid is still there.`,
    over: 'Its launch has just ended.',
  };
  return { state: 'running', why: why[launch.phase] };
}

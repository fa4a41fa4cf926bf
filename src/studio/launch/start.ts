import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { join, relative } from 'node:path';
import { replaceFile } from '../../util/files.js';
import { userPath } from '../../evidence/transcripts/path-mapper.js';
import { digest } from '../../util/digest.js';
import { iso, formatTime } from '../../util/time.js';
import { Disk } from '../../workspace/disk.js';
import { mustAwaitPass, noteAtWork } from '../board/pass.js';
import type { Desk } from '../desk.js';
import { nameTime } from '../files.js';
import type { Role } from '../settings.js';
import { ready, skipped, waiting, type Position } from '../standing.js';
import type { Launch } from './launches.js';
import type { Order, Retry, Work } from './records.js';

export interface Lookup extends Work {
  role: Role;
  brief: string;
  body: string;
  artifacts?: string[];
  retry?: Retry;
  /** What the agent is told. It is made only if the launch goes ahead. */
  prompt: (order: Order) => string;
  /** Runs once the order is on file, and before the agent starts. */
  onOrdered?: () => void;
}

export const bodyDigest = (body: string): string => digest(body.trim());

export const outputOf = ({ root, launches }: Desk, order: Order): string => relative(root, launches.path(order));

/** Stored in a launch's order. Unlike a file stamp it leaves out the inode, which a reboot or a remount can change. */
export function sizeAndMtime(root: string, path: string): string {
  const entry = new Disk(root).look(path);
  return entry.kind === 'file' ? `${entry.size} bytes at ${entry.mtime}` : '';
}

function launch(desk: Desk, lookup: Lookup): void {
  const { root, launches } = desk;
  const { kind, unit, role, brief, retry } = lookup;
  const now = Date.now();
  const label =
    unit
      .match(/[a-z\d]+/gi)
      ?.join('-')
      .slice(0, 40) ?? kind;
  const id = `${nameTime(now)}-${label}-${randomBytes(3).toString('hex')}`;
  const order: Order = {
    ...{ id, at: iso(now), kind, unit, role: role.name, brief, retries: retry?.retries ?? 0 },
    command: role.command ?? [],
    cwd: userPath(root, role.folder),
    env: { A7_UNIT: unit, A7_AGENT: role.name, A7_ROOT: root, A7_BRIEF: join(root, brief) },
    timeoutMs: role.timeout,
    body: bodyDigest(lookup.body),
    artifacts: Object.fromEntries(lookup.artifacts?.map((path) => [path, sizeAndMtime(root, path)]) ?? []),
  };
  const resumed = retry ? `An earlier launch did not finish (${retry.why}), so part of the work may be done.\n` : '';
  try {
    // The id opens the prompt, which is how the CLI's session file for this launch is found.
    replaceFile(launches.path(order, 'prompt.md'), `Launch ${id}\n${resumed}\n${lookup.prompt(order)}`);
    noteAtWork(desk, role.name);
    launches.order(order);
    lookup.onOrdered?.();
  } catch (error) {
    launches.retract(order);
    throw error;
  }
  launches.startKeeper(order);
  desk.say.info(`Launched ${role.name} on ${unit}${retry ? ' again' : ''}.`);
}

/** Launches the role as soon as any backoff is over and there is room. */
export function toLaunch(desk: Desk, lookup: Lookup): Position {
  const { role, retry } = lookup;
  const dueAt = retry && Date.parse(retry.notBefore);
  if (retry && dueAt && dueAt > Date.now())
    return waiting(`It is tried again at ${formatTime(dueAt)}: ${retry.why}.`, dueAt);
  const { all, problems } = desk.launches;
  // A fresh item's status shows that it is not running. Of other work, only the orders show that.
  if (problems.length > 0 && (retry || lookup.kind === 'council'))
    return skipped('The record that cannot be read may be of a launch on this. Mend that first.');
  if (all.filter((other) => other.role === role.name).length >= role.concurrency)
    return waiting(`${role.name} is busy.`);
  if (all.length >= desk.settings.concurrency) return waiting('As many launches are running as concurrency allows.');
  if (mustAwaitPass(desk, role.name))
    return waiting(`An item of ${role.name}'s has changed during an orchestrator pass.`);
  if (!fs.existsSync(userPath(desk.root, role.folder)))
    return skipped(`${role.name}'s folder, ${role.folder}, is not there. Make it.`);
  return ready(`${role.name} is to be launched.`, () => launch(desk, lookup));
}

export function whileRunning(desk: Desk, launch: Launch): Position {
  const folder = outputOf(desk, launch);
  const why = {
    ordered: 'It is starting.',
    running: `Since ${formatTime(launch.at)}; its output is in ${folder}.`,
    orphaned: `Its keeper was killed, and the process group in ${folder}/pid is still there.`,
    over: 'Its launch has just ended.',
  };
  return { state: 'running', why: why[launch.phase] };
}

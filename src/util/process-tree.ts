// A signal to a process group misses a child that has made a group or a session of its own, as the shells of agent
// CLIs and many test runners do. So descendants are found by their parents, and by a variable that they inherit.
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';

interface ProcessEntry {
  pid: number;
  parent: number;
  group: number;
  environment: string;
}

export interface ProcessTree {
  /** The name of a variable in the first process's environment, from `newTreeVariable`. */
  variable: string;
  /** The first process. Leave it out once that has exited, since its id may then be reused. */
  root?: number;
}

export const TREE_VARIABLE = /^A7SUS4_TREE_[\da-f]{24}$/;

/** Each tree has a name of its own, so that a process can be in several, one inside the other. */
export const newTreeVariable = (): string => `A7SUS4_TREE_${randomBytes(12).toString('hex')}`;

function readProc(pid: string, name: string): string {
  try {
    return fs.readFileSync(`/proc/${pid}/${name}`, 'latin1');
  } catch {
    // The process has exited, or is another user's.
    return '';
  }
}

function listFromProc(): ProcessEntry[] {
  const pids = fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return pids.map((pid) => {
    const stat = readProc(pid, 'stat');
    // The program's name, in parentheses, may itself hold spaces and parentheses.
    const [, parent, group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return { pid: Number(pid), parent: Number(parent), group: Number(group), environment: readProc(pid, 'environ') };
  });
}

function listFromPs(): ProcessEntry[] {
  const ps = spawnSync('ps', ['axeww', '-o', 'pid=,ppid=,pgid=,command='], { encoding: 'latin1', maxBuffer: 1 << 28 });
  if (ps.error) return [];
  return [...ps.stdout.matchAll(/^ *(\d+) +(\d+) +(\d+) (.*)/gm)]
    .map(([, pid, parent, group, environment = '']) => {
      return { pid: Number(pid), parent: Number(parent), group: Number(group), environment };
    })
    .filter(({ pid }) => pid !== ps.pid);
}

/** The processes that have the variable, and those whose parent or group leader is in the tree. Never this process. */
function membersOf({ variable, root }: ProcessTree): number[] {
  const members = new Set(root === undefined ? [] : [root]);
  const below = new Map<number, number[]>();
  for (const { pid, parent, group, environment } of process.platform === 'linux' ? listFromProc() : listFromPs()) {
    if (environment.includes(`${variable}=`)) members.add(pid);
    for (const above of [parent, group]) (below.get(above) ?? below.set(above, []).get(above))?.push(pid);
  }
  for (const member of members) for (const pid of below.get(member) ?? []) members.add(pid);
  members.delete(process.pid);
  return [...members];
}

/** Signals a process, or a group by its negative id. Returns false if it has gone, or is another user's. */
export function signalProcess(pid: number, signal: NodeJS.Signals): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

export function signalTree(tree: ProcessTree, signal: NodeJS.Signals): void {
  for (const pid of membersOf(tree)) signalProcess(pid, signal);
}

/** Kills a process and its descendants. It misses only one that has lost its parent, its group and the variable. */
export function killTree(tree: ProcessTree): void {
  if (process.platform === 'win32') {
    if (tree.root !== undefined) spawnSync('taskkill', ['/pid', String(tree.root), '/t', '/f']);
    return;
  }
  // All are stopped before any is killed, so that none starts a child unseen or leaves one without its parent.
  const stopped = new Set<number>();
  for (let before = -1; stopped.size > before;) {
    before = stopped.size;
    for (const pid of membersOf(tree)) if (!stopped.has(pid) && signalProcess(pid, 'SIGSTOP')) stopped.add(pid);
  }
  for (const pid of stopped) signalProcess(pid, 'SIGKILL');
}

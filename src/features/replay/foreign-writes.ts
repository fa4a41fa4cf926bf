import type { TeamFinding } from '../../model/problem.js';
import type { Unit } from '../../model/unit.js';
import { finding } from '../../rules/run.js';
import { fold } from '../../util/words.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { PastState } from './commits.js';

/** The units that are items on a board. Elsewhere a brief is for its sender to change. */
export function itemsOf({ chosen, units }: Workspace): Map<string, Unit> {
  const boards = new Set(chosen.layouts.filter(({ claim }) => claim.includes('status')).map(({ name }) => name));
  const items = [...units.all()].filter(({ layout, unreadable }) => boards.has(layout) && unreadable.length === 0);
  return new Map(items.map((item) => [item.key, item]));
}

const nameOf = (agent = ''): string => fold(agent).replace(/^@|\[bot\]$/g, '');

/** The items whose bodies a commit changed, if its author is one of the team's agents and they are another's. */
export function foreignWrites(
  { commit, author, at, isMerge }: PastState,
  before: ReadonlyMap<string, Unit>,
  after: ReadonlyMap<string, Unit>,
  configured: readonly string[] | undefined,
): TeamFinding[] {
  const signatures = [author.name, author.email.split('@')[0]].map(nameOf);
  const agents = configured ?? Array.from(after.values(), ({ agent }) => agent);
  const writer = agents.find((agent) => agent && signatures.includes(nameOf(agent)));
  // Whoever merges did not write what is merged.
  if (writer === undefined || isMerge) return [];
  return [...after.values()].flatMap(({ key, id, agent, brief }) => {
    const old = before.get(key);
    if (!old?.agent || agent === undefined || old.brief.bodyHash === brief.bodyHash) return [];
    // Taking an item over, or handing one on, is no intrusion.
    if ([old.agent, agent].some((owner) => signatures.includes(nameOf(owner)))) return [];
    const found = finding('foreign-write', {
      subject: id,
      message: `${writer} changed the body of ${id}, which is addressed to ${agent}.`,
      recommendation: 'Send what has to be said as a new item.',
      evidence: [{ path: brief.path, observed: `changed in commit ${commit.slice(0, 7)}` }],
    });
    return [{ finding: found, since: at }];
  });
}

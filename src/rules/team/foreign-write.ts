import { formatTime } from '../../util/time.js';
import { count, fold, listSome } from '../../util/words.js';
import { KEPT_AFTER_END, MOST_EVIDENCE } from '../launches.js';
import { defineRule, type TimedFindingText } from '../rule.js';
import type { LaunchedUnit, TeamFacts } from '../team-facts.js';

function inLaunches({ unit, endedAt, item }: LaunchedUnit, now: number): TimedFindingText[] {
  if (!item) return [];
  const { addressees, writes } = item;
  const foreign = writes.flatMap(({ launch, write }, index) => {
    const { agent } = launch;
    if (write.kind !== 'body' || agent === undefined) return [];
    // Until the launch that files an item ends, the item is its draft.
    const isDraft = launch.writes.some(
      ({ path, kind }) => path === write.path && (kind === 'created' || kind === 'written'),
    );
    // An item that has changed hands since may have been the writer's own.
    const handover = writes.slice(index).find((later) => later.write.readdressed ?? later.write.kind === 'created');
    const owners = write.addressees ?? (handover ? (handover.write.addressees ?? []) : addressees);
    const isOwn = owners.length === 0 || owners.some((owner) => fold(owner) === fold(agent));
    return isDraft || isOwn ? [] : [{ agent, owners, launch, write }];
  });
  const last = foreign.at(-1);
  if (!last || (endedAt !== undefined && now - last.write.at > KEPT_AFTER_END)) return [];
  const writers = listSome([...new Set(foreign.map(({ agent }) => agent))]);
  const owner = listSome(last.owners);
  const when = foreign.length > 1 ? `in ${count(foreign.length, 'launch', 'launches')}, last at` : 'at';
  return [
    {
      since: last.write.at,
      subject: unit.id,
      details: [formatTime(last.write.at)],
      message: `${writers} changed the body of ${unit.brief.path}, which was addressed to ${owner}, ${when} ${formatTime(last.write.at)}.`,
      recommendation: `Check that the item still asks what was meant. What others have to tell ${owner} belongs in a new item.`,
      evidence: [
        { path: unit.brief.path, expected: `a body that only ${owner} changes`, observed: `changed by ${writers}` },
        ...foreign.slice(-MOST_EVIDENCE).map(({ agent, launch, write }) => ({
          path: launch.file,
          line: write.line,
          observed: `a write by ${agent} succeeded at ${formatTime(write.at)}`,
        })),
      ],
    },
  ];
}

const accountOf = (agent = ''): string => fold(agent).replace(/^@|\[bot\]$/g, '');

function inCommit({ commit, author, at, isMerge, agents, edits }: TeamFacts['commit']): TimedFindingText[] {
  const accounts = [author.name, author.email.split('@')[0]].map(accountOf);
  const isAuthor = (agent: string): boolean => accounts.includes(accountOf(agent));
  const writer = agents.find((agent) => agent && isAuthor(agent));
  // Whoever merges did not write what is merged.
  if (writer === undefined || isMerge) return [];
  return edits.flatMap(({ before, after: { id, agent, brief } }) => {
    // An agent may change an item that it takes over or hands on.
    if (!before.agent || agent === undefined || isAuthor(before.agent) || isAuthor(agent)) return [];
    return {
      since: at,
      subject: id,
      message: `${writer} changed the body of ${id}, which is addressed to ${agent}.`,
      recommendation: 'Send what has to be said as a new item.',
      evidence: [{ path: brief.path, observed: `changed in commit ${commit.slice(0, 7)}` }],
    };
  });
}

export default defineRule({
  code: 'foreign-write',
  effect: 'none',
  cause: 'boundary',
  channel: 'team-status',
  summary: 'An agent changed the body of an item addressed to another.',
  proposal: "Keep one rule, that nobody writes into another's item, and have a script undo such writes.",
  notes: "It needs transcripts or, in `replay`, commits whose author is one of the team's agents.",
  check: {
    transcripts: ({ units, now }) => units.flatMap((unit) => inLaunches(unit, now)),
    commit: inCommit,
  },
});

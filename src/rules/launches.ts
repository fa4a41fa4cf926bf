import type { TeamFinding } from '../model/problem.js';
import type { FileWrite, Launch } from '../model/launch.js';
import type { Assessment } from '../model/report.js';
import type { Unit } from '../model/unit.js';
import { DAY, formatTime } from '../util/time.js';
import { count, fold, listSome } from '../util/words.js';
import { finding } from './run.js';

const LOOP = 3;
const MOST_EVIDENCE = 10;
/** How long a finding outlasts its unit's end. */
const AFTERMATH = DAY;

/** A unit, and what the audit makes of it. */
export interface Subject {
  unit: Unit;
  assessment: Assessment;
}

export interface Touch {
  launch: Launch;
  write: FileWrite;
}

/** When it was claimed, judged or withdrawn. */
function endOf({ state, since, claimedAt }: Assessment): number | undefined {
  const end = claimedAt ?? (state === 'judged' || state === 'withdrawn' ? since : undefined);
  return end === undefined ? undefined : Date.parse(end);
}

/** `touches` are all the writes to an item's file, oldest first, and `addressees` those whom it names now. */
export function foreignWrite(
  { unit, assessment }: Subject,
  addressees: readonly string[],
  touches: readonly Touch[],
  now: number,
): TeamFinding | undefined {
  const foreign = touches.flatMap(({ launch, write }, index) => {
    const { agent } = launch;
    if (write.kind !== 'body' || agent === undefined) return [];
    // Until the launch that files an item ends, the item is its draft.
    const isDraft = launch.writes.some(
      ({ path, kind }) => path === write.path && (kind === 'created' || kind === 'written'),
    );
    // An item that has changed hands since may have been the writer's own.
    const handover = touches.slice(index).find((later) => later.write.readdressed ?? later.write.kind === 'created');
    const owners = write.addressees ?? (handover ? (handover.write.addressees ?? []) : addressees);
    const isOwn = owners.length === 0 || owners.some((owner) => fold(owner) === fold(agent));
    return isDraft || isOwn ? [] : [{ agent, owners, launch, write }];
  });
  const last = foreign.at(-1);
  if (!last || (endOf(assessment) !== undefined && now - last.write.at > AFTERMATH)) return undefined;
  const writers = listSome([...new Set(foreign.map(({ agent }) => agent))]);
  const owner = listSome(last.owners);
  const when = foreign.length > 1 ? `in ${count(foreign.length, 'launch', 'launches')}, last at` : 'at';
  return {
    since: last.write.at,
    finding: finding('foreign-write', {
      subject: unit.id,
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
    }),
  };
}

/** `launches` are all those on the unit, oldest first. */
export function relaunchLoop(
  { unit, assessment }: Subject,
  launches: readonly Launch[],
  now: number,
): TeamFinding | undefined {
  const end = endOf(assessment);
  const from = end ?? (assessment.dispatchedAt === undefined ? -Infinity : Date.parse(assessment.dispatchedAt));
  // A launch that an API error cut short had no chance to change anything, and one still running may yet.
  const over = launches.filter(
    ({ startedAt, outcome }) => startedAt >= from && outcome !== 'error' && outcome !== 'running',
  );
  const idle = over.slice(over.findLastIndex(({ outcome }) => outcome !== 'nothing' && outcome !== 'waited') + 1);
  const [first, last] = [idle[0], idle.at(-1)];
  if (!first || !last || idle.length < LOOP || (end !== undefined && now - last.endedAt > AFTERMATH)) return undefined;
  const agent = last.agent ?? unit.agent ?? 'the agent';
  return {
    since: last.endedAt,
    finding: finding('relaunch-loop', {
      subject: unit.id,
      message: `The last ${idle.length} launches on ${unit.id} changed nothing, from ${formatTime(first.startedAt)} to ${formatTime(last.endedAt)}.`,
      recommendation:
        end === undefined
          ? `Stop relaunching it: ${agent} finds nothing to do. Say in the brief what falls short, or file that as new work.`
          : 'Check whatever launches the agents: it keeps starting work that has ended.',
      evidence: idle.slice(-MOST_EVIDENCE).map(({ file, line, startedAt, calls }) => ({
        path: file,
        line,
        expected: 'a change',
        observed: `launched at ${formatTime(startedAt)}: ${count(calls, 'tool call')}, no change`,
      })),
    }),
  };
}

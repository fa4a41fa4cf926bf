import type { Check, Context } from '../team/check.js';
import type { TeamFinding } from '../../model/problem.js';
import type { Launch } from '../../model/launch.js';
import { groupBy } from '../../util/collections.js';
import type { Unreadable, Unit } from '../../model/unit.js';
import { fold } from '../../util/words.js';
import type { Workspace } from '../../workspace/workspace.js';
import { foreignWrite, relaunchLoop, type Subject } from '../../rules/launches.js';
import { selfAlert } from '../../rules/team.js';
import { addresseesIn } from './edits.js';
import { launchesIn } from './launches.js';
import { EVIDENCE_WINDOW } from './transcripts.js';

const nameOf = (layout: string, id: string, brief: string): string => JSON.stringify([layout, id, brief]);

/** Everyone whom an item names, where the unit holds only the first. */
function addresseesOf({ disk }: Workspace, { agent, brief }: Unit): string[] {
  if (agent === undefined) return [];
  const entry = disk.look(brief.path);
  const contents = entry.kind === 'file' ? disk.readSmall(entry) : undefined;
  const named = contents?.cause === undefined ? addresseesIn(contents?.text ?? '') : undefined;
  return named?.some((name) => fold(name) === fold(agent)) ? named : [agent];
}

function findingsOn({ workspace, units, now }: Context, launches: readonly Launch[]): TeamFinding[] {
  const assessments = new Map(units.map((one) => [nameOf(one.layout, one.id, one.brief), one]));
  const onUnit = groupBy(launches, ({ unit }) => unit?.key);
  const onFile = groupBy(
    launches
      .flatMap((launch) => launch.writes.filter(({ at }) => at <= now).map((write) => ({ launch, write })))
      .sort((a, b) => a.write.at - b.write.at),
    ({ write }) => fold(write.path),
  );
  // Elsewhere a brief is its sender's, who rewrites it to dispatch again.
  const boards = new Set(
    workspace.chosen.layouts.filter(({ claim }) => claim.includes('status')).map(({ name }) => name),
  );

  return [...workspace.units.all()].flatMap((unit) => {
    const assessment = assessments.get(nameOf(unit.layout, unit.id, unit.brief.path));
    if (!assessment) return [];
    const subject: Subject = { unit, assessment };
    const isItem = boards.has(unit.layout) && unit.brief.line === undefined;
    const touches = isItem ? onFile.get(fold(unit.brief.path)) : undefined;
    return [
      touches && foreignWrite(subject, addresseesOf(workspace, unit), touches, now),
      relaunchLoop(subject, onUnit.get(unit.key) ?? [], now),
    ].flatMap((found) => found ?? []);
  });
}

const blindTo = ({ path, cause }: Unreadable, since: number): TeamFinding => ({
  since,
  finding: selfAlert(
    path,
    `The transcripts at ${path} cannot be read, so the launches there go unaudited: ${cause}.`,
    'Make it readable, or correct logs.paths in a7sus4.yaml.',
    path,
  ),
});

async function run(context: Context): Promise<TeamFinding[]> {
  const { workspace, store, now, recording, signal } = context;
  const since = now - EVIDENCE_WINDOW;
  const found = await workspace.transcripts.look({ since, progress: () => signal?.throwIfAborted() });
  if (recording) workspace.transcripts.save(store, found);
  const launches = launchesIn(found, workspace, now).filter(({ endedAt }) => endedAt >= since);
  return [
    // One cause, such as a folder's permissions, may lie behind a thousand files.
    ...[...groupBy(found.problems, ({ cause }) => cause).values()].map(([first]) => blindTo(first, now)),
    ...(launches.length > 0 ? findingsOn(context, launches) : []),
  ];
}

export const LOG_CHECKS: Check[] = [{ name: 'transcripts', capability: 'logs', run }];

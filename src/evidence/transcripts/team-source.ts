import { claimsByStatus } from '../../layouts/layout.js';
import type { Launch } from '../../model/launch.js';
import type { Assessment } from '../../model/report.js';
import type { Unit } from '../../model/unit.js';
import type { LaunchedUnit } from '../../rules/team-facts.js';
import { groupBy } from '../../util/collections.js';
import { fold } from '../../util/words.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { TeamContext, TeamSource } from '../team/source.js';
import { addresseesIn } from './edits.js';
import { launchesIn } from './launches.js';
import { EVIDENCE_WINDOW, transcriptsOf } from './transcripts.js';

const nameOf = (layout: string, id: string, brief: string): string => JSON.stringify([layout, id, brief]);

/** Everyone whom an item names, where the unit holds only the first. */
function addresseesOf({ disk }: Workspace, { agent, brief }: Unit): string[] {
  if (agent === undefined) return [];
  const entry = disk.look(brief.path);
  const contents = entry.kind === 'file' ? disk.readSmall(entry) : undefined;
  const named = contents?.cause === undefined ? addresseesIn(contents?.text ?? '') : undefined;
  return named?.some((name) => fold(name) === fold(agent)) ? named : [agent];
}

function timesOf({
  state,
  since,
  claimedAt,
  dispatchedAt,
}: Assessment): Pick<LaunchedUnit, 'dispatchedAt' | 'endedAt'> {
  const parse = (time?: string): number | undefined => (time === undefined ? undefined : Date.parse(time));
  const end = claimedAt ?? (state === 'judged' || state === 'withdrawn' ? since : undefined);
  return { dispatchedAt: parse(dispatchedAt), endedAt: parse(end) };
}

function launchedUnits({ workspace, units, now }: TeamContext, launches: readonly Launch[]): LaunchedUnit[] {
  const assessments = new Map(units.map((one) => [nameOf(one.layout, one.id, one.brief), one]));
  const onUnit = groupBy(launches, ({ unit }) => unit?.key);
  const onFile = groupBy(
    launches
      .flatMap((launch) => launch.writes.filter(({ at }) => at <= now).map((write) => ({ launch, write })))
      .sort((a, b) => a.write.at - b.write.at),
    ({ write }) => fold(write.path),
  );
  const boards = new Set(workspace.chosen.layouts.filter(claimsByStatus).map(({ name }) => name));

  return workspace.units.all().flatMap((unit) => {
    const assessment = assessments.get(nameOf(unit.layout, unit.id, unit.brief.path));
    if (!assessment) return [];
    const isItem = boards.has(unit.layout) && unit.brief.line === undefined;
    const writes = isItem ? onFile.get(fold(unit.brief.path)) : undefined;
    const item = writes && { writes, addressees: addresseesOf(workspace, unit) };
    return { unit, ...timesOf(assessment), launches: onUnit.get(unit.key) ?? [], item };
  });
}

export const transcripts: TeamSource<'transcripts'> = {
  name: 'transcripts',
  capability: 'logs',
  async collect(context) {
    const { workspace, store, now, recording, signal } = context;
    const since = now - EVIDENCE_WINDOW;
    const found = await transcriptsOf(workspace).look({ since, progress: () => signal?.throwIfAborted() });
    if (recording) transcriptsOf(workspace).save(store, found);
    const launches = launchesIn(found, workspace, now).filter(({ endedAt }) => endedAt >= since);
    return { units: launches.length > 0 ? launchedUnits(context, launches) : [], unreadable: found.problems, now };
  },
};

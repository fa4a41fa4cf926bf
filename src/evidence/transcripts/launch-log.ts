import * as z from 'zod';
import type { Turn } from '../../model/launch.js';
import { namesInPrompt } from './name-digests.js';
import { newTurn, type ParsedSession } from './session.js';
import type { SessionBuilder } from './session-builder.js';
import type { Fields } from '../../text/parsed.js';

/** The studio's launch log, relative to the root. */
export const LAUNCH_LOG = '.studio/launches.jsonl';

const time = z.iso.datetime({ offset: true });

const lineSchema = z.object({
  type: z.literal('studio-launch'),
  id: z.string(),
  role: z.string(),
  unit: z.string(),
  brief: z.string(),
  startedAt: time,
  endedAt: time,
  ended: z.string(),
  exitCode: z.int().optional(),
  /** The CLI's own code. */
  error: z.string().optional(),
  /** The declared artifacts that changed, and any answer. The studio sees no other file. */
  changed: z.array(z.string()),
});
export type LaunchLine = z.infer<typeof lineSchema>;

/** Reads one line of the studio's launch log. False if the line is not valid. */
export function readLaunchLine({ session, line }: SessionBuilder, fields: Fields): boolean {
  const launch = lineSchema.safeParse(fields).data;
  if (!launch) return false;
  const { id, role, unit, brief, error, changed } = launch;
  const at = Date.parse(launch.endedAt);
  [session.cli, session.isHeadless] = ['studio', true];
  session.turns.push({
    ...newTurn(Date.parse(launch.startedAt), line),
    ...{ key: id, endedAt: at, ended: true, ordered: { role, unit, brief }, named: namesInPrompt(id) },
    workedAt: error === undefined ? at : undefined,
    unknown: Number(error === undefined),
    errors: error === undefined ? [] : [{ code: error, count: 1, at, line }],
    writes: changed.map((path) => ({ path, kind: 'edited', at, line })),
  });
  return true;
}

/** Merges a launch that is both in the studio's log and in a transcript: the transcript's data, the log's role. */
export function withoutDuplicates<RawLaunch extends { session: ParsedSession; turn: Turn }>(
  raws: RawLaunch[],
): RawLaunch[] {
  const logged = new Map(raws.filter(({ turn }) => turn.ordered).map((raw) => [raw.turn.named[0], raw]));
  const duplicates = new Set<RawLaunch>();
  for (const { turn, session } of logged.size > 0 ? raws : []) {
    // Its prompt opens with the launch's id.
    const entry = turn.ordered || session.isSubagent ? undefined : logged.get(turn.named[0]);
    if (!entry || turn.startedAt > entry.turn.endedAt) continue;
    turn.ordered = entry.turn.ordered;
    duplicates.add(entry);
  }
  return raws.filter((raw) => !duplicates.has(raw));
}

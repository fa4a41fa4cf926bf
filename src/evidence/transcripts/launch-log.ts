import * as z from 'zod';
import type { Turn } from '../../model/launch.js';
import { namesInPrompt } from './names.js';
import { newTurn, type Session } from './session.js';
import type { Tally } from './tally.js';
import type { Fields } from './values.js';

/** Where the studio keeps it, from the root. */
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

/** Reads one line of the studio's launch log. False if it is none. */
export function readLaunchLine({ session, line }: Tally, fields: Fields): boolean {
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

/** A launch that is in the log and also has a transcript counts once: as the transcript tells it, in the log's role. */
export function withoutTwins<Draft extends { session: Session; turn: Turn }>(drafts: Draft[]): Draft[] {
  const logged = new Map(drafts.filter(({ turn }) => turn.ordered).map((draft) => [draft.turn.named[0], draft]));
  const told = new Set<Draft>();
  for (const { turn, session } of logged.size > 0 ? drafts : []) {
    // Its prompt opens with the launch's id.
    const twin = turn.ordered || session.isSubagent ? undefined : logged.get(turn.named[0]);
    if (!twin || turn.startedAt > twin.turn.endedAt) continue;
    turn.ordered = twin.turn.ordered;
    told.add(twin);
  }
  return drafts.filter((draft) => !told.has(draft));
}

// A task has a file in `.studio/unaudited/` from when it is filed or launched until the auditor lets it through.
import fs from 'node:fs';
import * as z from 'zod';
import { readIfThere } from '../../util/files.js';
import { tryParseJson } from '../../util/schema.js';
import { fold } from '../../util/words.js';
import { slugOf, writeJson } from '../files.js';
import { roleOf } from '../settings.js';
import type { Studio } from '../studio.js';
import { isGoal, type BoardItem } from './item.js';

export const UNAUDITED = 'unaudited';

const recordSchema = z.object({
  /** How often the gate has refused the task. The item cannot hold this, since git may undo an edit to it. */
  refusals: z.int().min(0).default(0),
  /** What the agent is told of the last refusal. */
  told: z.string().optional(),
  /** The `reason` with which the studio blocked the item, after too many. */
  blockedFor: z.string().optional(),
  /** Why there is no verdict, for `status` to show. */
  problem: z.string().optional(),
});
type AuditRecord = z.infer<typeof recordSchema>;

export const auditFileOf = (studio: Studio, id: string): string => studio.statePath(UNAUDITED, slugOf(fold(id)));

/** The file counts whatever it holds, so that damage to it lets nothing through. */
export function auditRecordOf(studio: Studio, id: string): AuditRecord | undefined {
  const text = readIfThere(auditFileOf(studio, id));
  return text === undefined ? undefined : (recordSchema.safeParse(tryParseJson(text)).data ?? { refusals: 0 });
}

export function updateAuditRecord(studio: Studio, id: string, changes: Partial<AuditRecord>): void {
  writeJson(auditFileOf(studio, id), { ...auditRecordOf(studio, id), ...changes });
}

/** From now on the task is accepted only with a verdict, whoever sets it to "done". */
export function requireAudit(studio: Studio, id: string, to: string | undefined): void {
  if (studio.settings.audit && roleOf(studio.settings, to)?.audit)
    updateAuditRecord(studio, id, { problem: undefined });
}

export const dropAuditRecord = (studio: Studio, id: string): void =>
  fs.rmSync(auditFileOf(studio, id), { force: true });

export const awaitsVerdict = (studio: Studio, task: BoardItem): boolean =>
  task.status === 'finished' &&
  task.saw === undefined &&
  !isGoal(task) &&
  studio.settings.audit !== undefined &&
  roleOf(studio.settings, task.to[0])?.audit !== false &&
  fs.existsSync(auditFileOf(studio, task.id));

import { join } from 'node:path';
import * as z from 'zod';
import { DAY, iso } from '../../util/time.js';
import { fold } from '../../util/words.js';
import { readJson, slugOf, writeJson } from '../files.js';
import type { Order } from './records.js';

const time = z.iso.datetime({ offset: true });

/** Launches before `approvedAt` no longer count. */
const recordSchema = z.object({ approvedAt: time.optional(), launches: z.array(time) });
type LaunchRecord = z.infer<typeof recordSchema>;

type Work = Pick<Order, 'kind' | 'unit' | 'brief'>;

/**
 * When each piece of work was launched in the last day, not counting retries. Its status cannot tell, since git puts a
 * tracked item back to "to do". The times are also kept in memory, since `git clean -x` deletes their file.
 */
export class RecentLaunches {
  readonly #remembered = new Map<string, LaunchRecord>();

  constructor(private readonly folder: string) {}

  count(work: Work): number {
    return this.#read(work).launches.length;
  }

  add(order: Order): void {
    const { approvedAt, launches } = this.#read(order);
    this.#write(order, { approvedAt, launches: [...launches, order.at] });
  }

  clear(work: Work): void {
    this.#write(work, { approvedAt: iso(Date.now()), launches: [] });
  }

  /** A council step that is asked again has a new briefing, and starts a new count. */
  #fileOf({ kind, unit, brief }: Work): string {
    return join(this.folder, kind, `${slugOf(fold(kind === 'board' ? unit : brief))}.json`);
  }

  #read(work: Work): LaunchRecord {
    const file = this.#fileOf(work);
    const [stored, remembered] = [readJson(file, recordSchema), this.#remembered.get(file)];
    const approvedAt = stored?.approvedAt ?? remembered?.approvedAt;
    const since = Math.max(Date.now() - DAY, Date.parse(approvedAt ?? '') || 0);
    const all = new Set([...(remembered?.launches ?? []), ...(stored?.launches ?? [])]);
    return { approvedAt, launches: [...all].filter((at) => Date.parse(at) > since) };
  }

  #write(work: Work, record: LaunchRecord): void {
    this.#remembered.set(this.#fileOf(work), record);
    writeJson(this.#fileOf(work), record);
  }
}

import type { Block } from '../../report/blocks.js';
import type { Liveness } from '../../store/heartbeat.js';
import { formatTime } from '../../util/time.js';
import { count } from '../../util/words.js';
import { withApp, type CommonOptions } from '../options.js';
import { print, printJson } from '../output.js';

function statusBlocks({
  alive,
  reason = '',
  heartbeatAt,
  pid,
  watching,
  units = 0,
  nextDue,
  nextRescanAt,
  pendingDeliveries,
}: Liveness): Block[] {
  const last = heartbeatAt === null ? '' : ` Its last cycle finished at ${formatTime(heartbeatAt)}.`;
  if (!alive || !watching)
    return [{ paragraph: [{ text: 'The monitor is not alive.', tone: 'bad' }, ` ${reason}${last}`] }];
  const lines = [
    `Watching ${count(units, 'unit')} (${watching.layouts.join(', ')}) in ${count(watching.folders, 'folder')}, by ${watching.by === 'events' ? 'file events' : 'polling'}.`,
    nextDue
      ? `Due next: ${nextDue.unit ?? 'the team'}, at ${formatTime(nextDue.at)}.`
      : 'No unit is waiting on the clock.',
    ...(nextRescanAt === undefined ? [] : [`Next rescan: ${formatTime(nextRescanAt)}.`]),
    ...(pendingDeliveries ? [`${count(pendingDeliveries, 'delivery', 'deliveries')} pending.`] : []),
  ];
  return [
    { paragraph: [{ text: 'The monitor is alive', tone: 'good' }, ` (pid ${pid ?? ''}).${last}`] },
    { list: lines.map((text) => ({ text })) },
  ];
}

export async function run(options: CommonOptions, dir?: string): Promise<number> {
  const status = await withApp(options, dir, (app) => app.status());
  if (options.json) printJson(status);
  else print(statusBlocks(status));
  return Number(!status.alive);
}

import { formatTime } from '../../util/time.js';
import { count } from '../../util/words.js';
import { liveness, type Liveness } from '../../store/heartbeat.js';
import type { Block } from '../../report/blocks.js';
import { placeOf, type CommonOptions } from '../options.js';
import { print, printJson } from '../output.js';

function story({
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

export function run(options: CommonOptions, dir?: string): number {
  const status = liveness(placeOf(options, dir), Date.now());
  if (options.json) printJson(status);
  else print(story(status));
  return Number(!status.alive);
}

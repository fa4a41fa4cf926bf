import fs from 'node:fs';
import { join } from 'node:path';
import { readBefore, statIfThere } from '../util/files.js';
import { groupBy } from '../util/collections.js';
import { sharedFindingLine } from '../report/work-log.js';
import type { Store } from '../store/store.js';

/** How many bytes of `text` an interrupted append already wrote at the start of `tail`. */
function alreadyWritten(text: Buffer, tail: Buffer): number {
  const differs = text.findIndex((byte, index) => byte !== tail[index]);
  if (differs < 0) return text.length;
  // Something else was added after it, so only whole lines count.
  return differs === tail.length ? differs : text.subarray(0, differs).lastIndexOf('\n') + 1;
}

/**
 * Appends the pending lines, each exactly once. The file's size is recorded before the append, so that after a crash
 * what had got through can be told from what had not. Notes that others add to the log are kept.
 */
export function writeWorkLog(store: Store, folder: string, now: number): void {
  if (store.alerts.hasUnlogged()) {
    store.db.transaction(() => {
      for (const same of groupBy(store.alerts.takeUnlogged(), ({ code }) => code).values())
        store.pending.addLine(now, sharedFindingLine(same, now));
    });
  }
  for (const [day, lines] of groupBy(store.pending.lines(), ({ day }) => day)) {
    const file = join(folder, `${day}.md`);
    const size = statIfThere(file)?.size ?? 0;
    const saved = store.meta.get('logCheckpoint');
    const from = saved?.day === day && saved.size <= size ? saved.size : size;
    store.meta.set('logCheckpoint', { day, size: from });

    const lead = from === 0 ? `# Work-log, ${day}\n\n` : readBefore(file, from, 1).includes('\n') ? '' : '\n';
    const text = Buffer.from(lead + lines.map(({ line }) => `${line}\n`).join(''));
    fs.mkdirSync(folder, { recursive: true });
    fs.appendFileSync(file, text.subarray(alreadyWritten(text, readBefore(file, size, size - from))));
    store.db.transaction(() => {
      for (const line of lines) store.pending.doneLine(line);
      store.meta.set('logCheckpoint', undefined);
    });
  }
}

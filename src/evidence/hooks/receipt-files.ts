import type { Receipt } from '../../model/receipt.js';

const fs = process.getBuiltinModule('node:fs');
const path = process.getBuiltinModule('node:path');

const KEPT_FOR_MS = 14 * 24 * 60 * 60 * 1000;
const BURST_MS = 60 * 1000;
const KEPT_OF_A_KIND = 10;
const MOST_KEPT = 5000;
const NAME = /^(\d{15})-(\w+)-\w+\.(json|tmp)$/;

export interface ReceiptFile {
  name: string;
  at: number;
  series: string;
}

/** Groups receipts of which only the latest matter. It is in the file name, so that pruning opens no file. */
export function seriesOf({ unit, agent, kind, event, subagent }: Receipt): string {
  const text = JSON.stringify([unit, agent, kind, event, subagent]);
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (hash * 8191 + text.charCodeAt(at)) % (2 ** 40 - 87);
  return hash.toString(36);
}

/** The receipts to delete. Only a unit's latest matter, and a verdict keeps what it needs from them. */
export function namesToPrune(files: ReceiptFile[], now: number): string[] {
  const seen = new Map<string, number>();
  let kept = 0;
  const isKept = ({ at, series }: ReceiptFile): boolean => {
    const newer = seen.get(series) ?? 0;
    seen.set(series, newer + 1);
    return (newer < KEPT_OF_A_KIND || now - at < BURST_MS) && now - at < KEPT_FOR_MS && ++kept <= MOST_KEPT;
  };
  return files.toSorted((a, b) => b.at - a.at).flatMap((file) => (isKept(file) ? [] : file.name));
}

/** Writes a receipt atomically and prunes old ones, since there may be no monitor to do it. */
export function fileReceipt(home: string, receipt: Receipt): void {
  const folder = path.join(home, 'agent-A7sus4', 'state', 'receipts');
  const unique = process.pid.toString(36) + Math.random().toString(36).slice(2, 10);
  const file = path.join(folder, `${String(receipt.at).padStart(15, '0')}-${seriesOf(receipt)}-${unique}`);
  const ignore = path.join(folder, '..', '.gitignore');
  // Keep receipts out of git, since an agent may commit everything it sees.
  if (fs.mkdirSync(folder, { recursive: true }) && !fs.existsSync(ignore)) fs.writeFileSync(ignore, '*\n');
  try {
    fs.writeFileSync(`${file}.tmp`, JSON.stringify(receipt), { flag: 'wx' });
    fs.renameSync(`${file}.tmp`, `${file}.json`);
  } catch (error) {
    fs.rmSync(`${file}.tmp`, { force: true });
    throw error;
  }
  const files = fs.readdirSync(folder).flatMap((name) => {
    const [, at, series, ending] = NAME.exec(name) ?? [];
    return series === undefined ? [] : { name, at: Number(at), series: ending === 'tmp' ? ending : series };
  });
  for (const name of namesToPrune(files, receipt.at)) fs.rmSync(path.join(folder, name), { force: true });
}

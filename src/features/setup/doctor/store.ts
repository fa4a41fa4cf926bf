import fs from 'node:fs';
import os from 'node:os';
import { join } from 'node:path';
import { statePath, type Place } from '../../../config/places.js';
import { codeOf, messageOf, Refusal } from '../../../util/errors.js';
import { MIB } from '../../../util/file-contents.js';
import { count, formatNumber, listSome } from '../../../util/words.js';
import { isDamage } from '../../../store/database.js';
import { MIGRATIONS } from '../../../store/migrations.js';
import { setAsideStores } from '../../../store/set-aside.js';
import { Store, storePath } from '../../../store/store.js';
import { nearestExisting } from '../../../workspace/paths.js';
import { fault, ok, present, warning, type Diagnosis } from './diagnosis.js';
import { remoteKind } from './watching.js';

const RESTORE = 'Restore a backup, or run `a7sus4 watch`, which sets it aside and starts a new one.';
/** The number of failures at which the monitor raises an alert. */
const FAILURES_BEFORE_FAULT = 3;

function whyNotWritable(place: Place): string | undefined {
  const folder = nearestExisting(statePath(place));
  if (!fs.statSync(folder).isDirectory()) return `${folder} is not a folder`;
  for (const path of [folder, nearestExisting(storePath(place))]) {
    try {
      fs.accessSync(path, fs.constants.W_OK);
    } catch (error) {
      return `${path} is not writable (${codeOf(error) ?? ''})`;
    }
  }
  return undefined;
}

export function checkSpace(free: number): Diagnosis | undefined {
  if (free >= 200 * MIB) return undefined;
  const message = `Only ${formatNumber(Math.floor(free / MIB))} MiB is free on the home's disk.`;
  return (free < 10 * MIB ? fault : warning)(message, 'Free some space: on a full disk nothing can be recorded.');
}

function checkContents(store: Store, file: string): Diagnosis[] {
  const [first] = store.db.all<{ integrity_check: string }>('PRAGMA integrity_check(1)');
  if (first?.integrity_check !== 'ok') return [fault(`${file} is damaged: ${first?.integrity_check ?? ''}.`, RESTORE)];
  const pending = store.pending.count() + store.sends.count();
  const failing = (['command', 'webhook'] as const).map((target) => {
    const { failures = 0, cause = '' } = store.sends.head(target) ?? {};
    return (
      failures > 0 &&
      (failures < FAILURES_BEFORE_FAULT ? warning : fault)(
        `The notify ${target} has failed ${count(failures, 'time')} in a row: ${cause}.`,
        `Check notify.${target} in a7sus4.yaml. Its messages are kept, and tried again.`,
      )
    );
  });
  const sql = 'SELECT page_count * page_size / 1024 AS kib FROM pragma_page_count, pragma_page_size';
  const size = `${formatNumber(store.db.get<{ kib: number }>(sql)?.kib ?? 0)} KiB`;
  const holds = `${count(store.units.keys().length, 'unit')} in ${size}, ${count(pending, 'delivery', 'deliveries')} pending`;
  return present(ok(`It is intact, and readable as format ${MIGRATIONS.length}: ${holds}.`), ...failing);
}

function checkDatabase(place: Place): Diagnosis[] {
  const file = storePath(place);
  if (!fs.existsSync(file)) return [ok('There is none yet. The monitor creates it.')];
  let store: Store | undefined;
  let copy: Place | undefined;
  try {
    // Even a reader makes SQLite leave two files beside a closed store, so a copy of it is read.
    if (!fs.existsSync(`${file}-wal`)) {
      copy = { ...place, home: fs.mkdtempSync(join(os.tmpdir(), 'a7sus4-')) };
      fs.cpSync(file, storePath(copy), { dereference: true });
    }
    store = Store.read(copy ?? place);
    return checkContents(store, file);
  } catch (error) {
    if (error instanceof Refusal) throw new Refusal(error.message.replace(storePath(copy ?? place), () => file));
    if (isDamage(error)) return [fault(`${file} is damaged: ${messageOf(error)}.`, RESTORE)];
    const fix = /BUSY|LOCKED/.test(codeOf(error) ?? '')
      ? 'Close whatever else has it open for writing.'
      : 'Check its permissions, and that there is room for a copy of it in the temporary folder.';
    return [fault(`${file} cannot be read: ${messageOf(error)}.`, fix)];
  } finally {
    store?.close();
    if (copy) fs.rmSync(copy.home, { recursive: true, force: true });
  }
}

export function checkStore(place: Place): Diagnosis[] {
  const why = whyNotWritable(place);
  if (why !== undefined) return [fault(`Nothing can be recorded: ${why}.`, 'Fix that, or use another --home.')];
  const folder = nearestExisting(statePath(place));
  const [{ bavail, bsize }, remote, aside] = [fs.statfsSync(folder), remoteKind(folder), setAsideStores(place)];
  return present(
    ...checkDatabase(place),
    aside.length > 0 &&
      warning(
        `A damaged store was set aside, as ${listSome(aside)}.`,
        `Restore a backup if you have one, then move it out of ${statePath(place)}.`,
      ),
    checkSpace(bavail * bsize),
    remote !== undefined &&
      warning(`The home is on a ${remote} mount, where SQLite's locks may not hold.`, 'Give a local folder as --home.'),
  );
}

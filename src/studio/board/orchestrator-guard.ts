import fs from 'node:fs';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { lstatIfThere, replaceFile } from '../../util/files.js';
import { fold, truncate, withLf } from '../../util/words.js';
import type { Studio } from '../studio.js';
import { namesIn, readJson, slugOf, writeJson } from '../files.js';
import type { Order } from '../launch/records.js';
import { roleOf } from '../settings.js';
import { splitRaw, withKeys } from './edit-front-matter.js';
import { returnIdOf, sendBack } from './new-items.js';
import { isGoal, isOpen, type BoardItem } from './item.js';

const snapshotSchema = z.object({
  /** `own` is the body of the orchestrator's item; `told` names the undo notices in this pass's prompt. */
  own: z.string(),
  told: z.array(z.string()),
  items: z.array(
    z.object({
      ...{ id: z.string(), path: z.string(), to: z.string(), raw: z.string(), mtime: z.number() },
      /** Its status, if it had ended. */
      endedAs: z.string().optional(),
    }),
  ),
});
type Snapshot = z.infer<typeof snapshotSchema>;
type SavedItem = Snapshot['items'][number];

const SNAPSHOT = 'snapshot.json';

let cached: { file: string; snapshot?: Snapshot } | undefined;

function snapshotOf(studio: Studio, order: Order): Snapshot | undefined {
  const file = studio.launches.path(order, SNAPSHOT);
  if (!fs.existsSync(file)) return undefined;
  if (cached?.file !== file) cached = { file, snapshot: readJson(file, snapshotSchema) };
  return cached.snapshot;
}

const passesOf = (studio: Studio): Order[] =>
  studio.launches.all.filter((launch) => fs.existsSync(studio.launches.path(launch, SNAPSHOT)));

const activeMarker = (studio: Studio, pass: Order, role: string): string =>
  studio.launches.path(pass, `at-work/${role}`);
const wasActive = (studio: Studio, pass: Order, role: string): boolean =>
  fs.existsSync(activeMarker(studio, pass, role));
const bodyOf = (raw: string): string => splitRaw(raw)[1];

/** Snapshots the other roles' items. Returns prompt text that lists what was undone after earlier passes. */
export function beginPass(studio: Studio, pass: Order, own: BoardItem): string {
  const items = studio.board.items.flatMap((item): SavedItem[] => {
    const role = roleOf(studio.settings, item.to[0]);
    // A person may edit their own items at any time, so those are never restored.
    if (!role?.command || role.isOrchestrator) return [];
    const { path, raw, mtime } = item.doc;
    // A person may reopen an item that needs one, so that is never undone.
    const hasEnded = !isGoal(item) && !item.needsPerson && (item.status === 'finished' || item.status === 'failure');
    return [{ id: item.id, to: role.name, path, raw, mtime, endedAs: hasEnded ? item.word : undefined }];
  });
  const told = namesIn(studio.statePath('untold'));
  for (const { role } of studio.launches.all) replaceFile(activeMarker(studio, pass, role), '');
  writeJson(studio.launches.path(pass, SNAPSHOT), { own: own.body, told, items });
  const lines = told.map((name) => `- ${fs.readFileSync(studio.statePath('untold', name), 'utf8').trim()}\n`);
  return lines.length > 0 ? `\nThe studio undid these changes, made during an earlier pass:\n${lines.join('')}` : '';
}

/** Records that a role is running during a pass, so changes to its items may be its own. */
export function markActive(studio: Studio, role: string): void {
  for (const pass of passesOf(studio)) replaceFile(activeMarker(studio, pass, role), '');
}

/** Whether a running pass may have made a change to this item that will be undone. */
export function isGuarded(studio: Studio, item: BoardItem): boolean {
  return passesOf(studio).some((pass) => {
    const before = snapshotOf(studio, pass)?.items.find(({ id }) => id === item.id);
    if (!before || before.raw === item.doc.raw) return false;
    const isRewritten = !wasActive(studio, pass, before.to) && bodyOf(before.raw) !== bodyOf(item.doc.raw);
    return isRewritten || (before.endedAs !== undefined && isOpen(item));
  });
}

/** Whether launching the role now would make a pass's change to its item look like its own. */
export function mustAwaitPass(studio: Studio, role: string): boolean {
  return passesOf(studio).some(
    (pass) =>
      !wasActive(studio, pass, role) &&
      snapshotOf(studio, pass)?.items.some(({ id, to, raw }) => {
        const now = to === role ? (studio.board.get(id)?.doc.raw ?? '') : raw;
        return now !== raw && bodyOf(now) !== bodyOf(raw);
      }),
  );
}

/** Saves the text about to be undone, and a notice for the next pass. */
function record(studio: Studio, pass: Order, before: SavedItem, what: string, left: string | undefined): void {
  const name = `${pass.id}-${slugOf(before.id)}.md`;
  if (left !== undefined) replaceFile(studio.statePath('undone', name), left);
  const kept = left === undefined ? '' : ` The undone text is in ${basename(studio.statePath())}/undone/${name}.`;
  const line = `${before.path} is addressed to ${before.to}, and ${what}.${kept}`;
  replaceFile(studio.statePath('untold', name), `${line}\n`);
  studio.log.warn(`Undone after ${pass.role}'s pass: ${line}`);
}

function addedTo(before: string, after: string): string | undefined {
  const old = new Set(before.split(/\r\n?|\n/));
  const added = after.split(/\r\n?|\n/).filter((line) => !old.has(line));
  return truncate(added.join(' '), 1000) || undefined;
}

function restore(studio: Studio, pass: Order, snapshot: Snapshot, before: SavedItem): void {
  const { board } = studio;
  const item = board.get(before.id);
  if (item?.doc.raw === before.raw) return;
  const isOwnWork = wasActive(studio, pass, before.to);
  const file = board.folder.files.find(({ path }) => path === before.path);
  const doc = item?.doc ?? (file && board.folder.read(file));
  if (!item) {
    if (isOwnWork || (doc && ('cause' in doc || doc.raw === before.raw))) return;
    if (!doc && lstatIfThere(join(studio.root, before.path))) return;
    record(studio, pass, before, doc ? 'was no longer that item' : 'was removed', doc?.raw);
    if (doc) board.folder.replace(doc, before.raw, before.mtime);
    else replaceFile(join(studio.root, before.path), before.raw, { mtime: before.mtime });
    return;
  }

  const own = board.get(pass.unit);
  const isReviewed = own?.reviews.some((id) => fold(id) === fold(item.id)) ?? false;
  const isReopened = before.endedAs !== undefined && isOpen(item) && (isReviewed || !isOwnWork);
  const isRewritten = !isOwnWork && bodyOf(item.doc.raw) !== bodyOf(before.raw);
  if (!isReopened && !isRewritten) return;
  const [head, body] = splitRaw(item.doc.raw);
  let raw = isRewritten ? head.replace(/(?<![\r\n])$/, '\n') + bodyOf(before.raw) : item.doc.raw;
  if (isReopened) {
    raw = withKeys(raw, { status: before.endedAs });
    const ownReason = own && (own.shortfall ?? own.reason ?? addedTo(snapshot.own, own.body));
    const shortfall = (isReviewed ? ownReason : undefined) ?? addedTo(bodyOf(before.raw), body) ?? ownReason;
    const original = { ...item, body: withLf(bodyOf(raw)) };
    if (!board.isTaken(returnIdOf(item)))
      sendBack(studio, original, shortfall ?? `${pass.role} gave no reason in ${pass.unit}.`);
  }
  const what = isReopened ? `was reopened; the work came back as ${returnIdOf(item)} instead` : 'its body was changed';
  record(studio, pass, before, what, item.doc.raw);
  // With its old mtime it matches the reviewed version, and needs no new review.
  board.folder.replace(item.doc, raw, raw === before.raw ? before.mtime : undefined);
}

/** If the launch was an orchestrator pass, undoes its changes to other roles' items. */
export function endPass(studio: Studio, pass: Order, endedCleanly: boolean): void {
  const snapshot = snapshotOf(studio, pass);
  if (!snapshot) return;
  for (const before of snapshot.items) restore(studio, pass, snapshot, before);
  for (const name of endedCleanly ? snapshot.told : [])
    fs.rmSync(studio.statePath('untold', basename(name)), { force: true });
  fs.rmSync(studio.launches.path(pass, SNAPSHOT));
}

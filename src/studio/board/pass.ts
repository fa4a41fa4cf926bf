import fs from 'node:fs';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { replaceFile } from '../../util/files.js';
import { truncate, fold } from '../../util/words.js';
import type { Desk } from '../desk.js';
import { namesIn, readJson, slugOf, writeJson } from '../files.js';
import type { Order } from '../launch/records.js';
import { roleOf } from '../settings.js';
import { halvesOf, withKeys } from './edit.js';
import { returnIdOf, sendBack } from './filing.js';
import { isGoal, isOpen, type Item } from './item.js';

const snapshotSchema = z.object({
  /** The body of the orchestrator's own item, and the undone texts that this pass was told of. */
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
type Before = Snapshot['items'][number];

const SNAPSHOT = 'snapshot.json';

let cached: { file: string; snapshot?: Snapshot } | undefined;

function snapshotOf(desk: Desk, order: Order): Snapshot | undefined {
  const file = desk.launches.path(order, SNAPSHOT);
  if (!fs.existsSync(file)) return undefined;
  if (cached?.file !== file) cached = { file, snapshot: readJson(file, snapshotSchema) };
  return cached.snapshot;
}

const passesOf = (desk: Desk): Order[] =>
  desk.launches.all.filter((launch) => fs.existsSync(desk.launches.path(launch, SNAPSHOT)));

const atWorkMark = (desk: Desk, pass: Order, role: string): string => desk.launches.path(pass, `at-work/${role}`);
const wasAtWork = (desk: Desk, pass: Order, role: string): boolean => fs.existsSync(atWorkMark(desk, pass, role));
const bodyOf = (raw: string): string => halvesOf(raw)[1];

/** Takes the snapshot, and returns what the pass is to be told of earlier ones. */
export function beginPass(desk: Desk, pass: Order, own: Item): string {
  const items = desk.board.items.flatMap((item): Before[] => {
    const role = roleOf(desk.settings, item.to[0]);
    // A person may edit their own items at any time, so those are never put back.
    if (!role?.command || role.isOrchestrator) return [];
    const { path, raw, mtime } = item.sheet;
    // What waits for a person may be reopened by one at any time.
    const hasEnded = !isGoal(item) && !item.needsPerson && (item.status === 'finished' || item.status === 'failure');
    return [{ id: item.id, to: role.name, path, raw, mtime, endedAs: hasEnded ? item.word : undefined }];
  });
  const told = namesIn(desk.statePath('untold'));
  for (const { role } of desk.launches.all) replaceFile(atWorkMark(desk, pass, role), '');
  writeJson(desk.launches.path(pass, SNAPSHOT), { own: own.body, told, items });
  const lines = told.map((name) => `- ${fs.readFileSync(desk.statePath('untold', name), 'utf8').trim()}\n`);
  return lines.length > 0 ? `\nThe studio undid these changes, made during an earlier pass:\n${lines.join('')}` : '';
}

/** Whatever changes in a role's items from now on may be its own work. */
export function noteAtWork(desk: Desk, role: string): void {
  for (const pass of passesOf(desk)) replaceFile(atWorkMark(desk, pass, role), '');
}

/** Whether a pass is running, and may have done something to this item that will be undone. */
export function isGuarded(desk: Desk, item: Item): boolean {
  return passesOf(desk).some((pass) => {
    const before = snapshotOf(desk, pass)?.items.find(({ id }) => id === item.id);
    if (!before || before.raw === item.sheet.raw) return false;
    const isRewritten = !wasAtWork(desk, pass, before.to) && bodyOf(before.raw) !== bodyOf(item.sheet.raw);
    return isRewritten || (before.endedAs !== undefined && isOpen(item));
  });
}

/** Launching a role now would make a change that only the pass can have made look like the role's own. */
export function mustAwaitPass(desk: Desk, role: string): boolean {
  return passesOf(desk).some(
    (pass) =>
      !wasAtWork(desk, pass, role) &&
      snapshotOf(desk, pass)?.items.some(({ id, to, raw }) => {
        const now = to === role ? (desk.board.get(id)?.sheet.raw ?? '') : raw;
        return now !== raw && bodyOf(now) !== bodyOf(raw);
      }),
  );
}

/** Keeps the text as the pass left it, and a line for the next pass. Both are written before anything is undone. */
function record(desk: Desk, pass: Order, before: Before, what: string, left: string | undefined): void {
  const name = `${pass.id}-${slugOf(before.id)}.md`;
  if (left !== undefined) replaceFile(desk.statePath('undone', name), left);
  const kept = left === undefined ? '' : ` The undone text is in ${basename(desk.statePath())}/undone/${name}.`;
  const line = `${before.path} is addressed to ${before.to}, and ${what}.${kept}`;
  replaceFile(desk.statePath('untold', name), `${line}\n`);
  desk.say.warn(`Undone after ${pass.role}'s pass: ${line}`);
}

function addedTo(before: string, after: string): string | undefined {
  const old = new Set(before.split(/\r\n?|\n/));
  const added = after.split(/\r\n?|\n/).filter((line) => !old.has(line));
  return truncate(added.join(' '), 1000) || undefined;
}

function restore(desk: Desk, pass: Order, snapshot: Snapshot, before: Before): void {
  const { board } = desk;
  const item = board.get(before.id);
  if (item?.sheet.raw === before.raw) return;
  const isOwnWork = wasAtWork(desk, pass, before.to);
  const file = board.shelf.files.find(({ path }) => path === before.path);
  const sheet = item?.sheet ?? (file && board.shelf.read(file));
  if (!item) {
    if (isOwnWork || (sheet && ('cause' in sheet || sheet.raw === before.raw))) return;
    if (!sheet && fs.lstatSync(join(desk.root, before.path), { throwIfNoEntry: false })) return;
    record(desk, pass, before, sheet ? 'was no longer that item' : 'was removed', sheet?.raw);
    if (sheet) board.shelf.replace(sheet, before.raw, before.mtime);
    else replaceFile(join(desk.root, before.path), before.raw, { mtime: before.mtime });
    return;
  }

  const own = board.get(pass.unit);
  const isReviewed = own?.reviews.some((id) => fold(id) === fold(item.id)) ?? false;
  const isReopened = before.endedAs !== undefined && isOpen(item) && (isReviewed || !isOwnWork);
  const isRewritten = !isOwnWork && bodyOf(item.sheet.raw) !== bodyOf(before.raw);
  if (!isReopened && !isRewritten) return;
  const [head, body] = halvesOf(item.sheet.raw);
  let raw = isRewritten ? head.replace(/(?<![\r\n])$/, '\n') + bodyOf(before.raw) : item.sheet.raw;
  if (isReopened) {
    raw = withKeys(raw, { status: before.endedAs });
    const said = own && (own.shortfall ?? own.reason ?? addedTo(snapshot.own, own.body));
    const shortfall = (isReviewed ? said : undefined) ?? addedTo(bodyOf(before.raw), body) ?? said;
    const asItWas = { ...item, body: bodyOf(raw).replace(/\r\n?/g, '\n') };
    if (!board.isTaken(returnIdOf(item)))
      sendBack(desk, asItWas, shortfall ?? `${pass.role} gave no reason in ${pass.unit}.`);
  }
  const what = isReopened ? `was reopened; the work came back as ${returnIdOf(item)} instead` : 'its body was changed';
  record(desk, pass, before, what, item.sheet.raw);
  // With its old time too it is the very version that was reviewed, and calls for no further pass.
  board.shelf.replace(item.sheet, raw, raw === before.raw ? before.mtime : undefined);
}

/** Puts back what the launch, if it was a pass, changed in the items of others. */
export function endPass(desk: Desk, pass: Order, wasHeard: boolean): void {
  const snapshot = snapshotOf(desk, pass);
  if (!snapshot) return;
  for (const before of snapshot.items) restore(desk, pass, snapshot, before);
  for (const name of wasHeard ? snapshot.told : [])
    fs.rmSync(desk.statePath('untold', basename(name)), { force: true });
  fs.rmSync(desk.launches.path(pass, SNAPSHOT));
}

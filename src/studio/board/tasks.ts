import { truncate } from '../../util/words.js';
import type { Desk } from '../desk.js';
import type { Order, Retry } from '../launch/records.js';
import { toLaunch, whileRunning } from '../launch/start.js';
import { noSuchRole, roleOf, type Role } from '../settings.js';
import {
  BEING_WRITTEN,
  ended,
  needsPerson,
  skipped,
  standing,
  unreadable,
  waiting,
  type Position,
  type Standing,
} from '../standing.js';
import { withKeys, type Changes } from './edit.js';
import { afterTheEnd, heldBack, launchOn } from './follow.js';
import { goalPosition } from './goals.js';
import { isGoal, isOpen, type Item } from './item.js';
import { beginPass, isGuarded } from './pass.js';

const startedKeys = ({ status, needsPerson }: Item): Changes =>
  status === 'started' ? {} : { status: 'in progress', ...(needsPerson && { needs: undefined, reason: undefined }) };

function promptFor(desk: Desk, item: Item, role: Role, order: Order): string {
  const boundary = role.isOrchestrator
    ? `Write nothing into an item that is addressed to another role, not even a note.\n${beginPass(desk, order, item)}`
    : '';
  return `You are ${role.name}. Do the work that ${order.env.A7_BRIEF ?? ''} asks for. Its paths start at ${desk.root}.
When it is finished, set \`status: done\` in that file. If you cannot finish, set \`status: blocked\` and add a \`reason\`.
${boundary}
The file reads:

${withKeys(item.sheet.text, startedKeys(item))}`;
}

/** The status is also what marks this version of the item as handled. */
export function markStarted({ board }: Desk, item: Item): void {
  if (item.status !== 'started') board.edit(item, startedKeys(item));
}

/** The items whose status is known to be one that can be set in place. */
const editable = new WeakSet<Item>();

function openPosition(desk: Desk, item: Item): Position {
  const { settings, launches } = desk;
  const [to, second] = item.to;
  const role = roleOf(settings, to);
  if (item.saw !== undefined && !role?.command)
    return needsPerson(`It asks for a review of ${item.reviews.join(', ')}: \`approve\` or \`reject\` it.`);
  if (to === undefined) return needsPerson('It is addressed to nobody. Give it a `to`.');
  if (second !== undefined) return skipped(`It is addressed to ${item.to.join(' and ')}. Name one role.`);
  if (!role) return skipped(noSuchRole(settings, to));
  const work = { kind: 'board', unit: item.id } as const;
  const found = launches.retryOf(work);
  // Setting it to "to do" is how a person cuts a backoff short.
  const retry: Retry | undefined = found && item.status === 'notStarted' ? { ...found, notBefore: '' } : found;
  const hold = item.status === 'notStarted' ? heldBack(desk, item) : undefined;
  if (hold) return hold;
  if (!role.command)
    return needsPerson(`${role.name} has no command, so it is a person's to do, and to set to "done".`);
  if (item.status === 'started' && !retry)
    return needsPerson('It is in progress, but not under the studio. Set it to "to do" to have it launched.');
  if (isGuarded(desk, item)) return waiting('It waits for the end of the orchestrator pass.');
  // The snapshot must not hold half a file.
  if (role.isOrchestrator && desk.board.shelf.settlesAt < Infinity)
    return waiting('It waits for a file being written.');
  // This throws the cause, so that `status` shows it too.
  if (!editable.has(item)) withKeys(item.sheet.raw, startedKeys(item));
  editable.add(item);
  return toLaunch(desk, {
    ...{ ...work, role, retry, brief: item.sheet.path, body: item.body, artifacts: item.artifacts },
    prompt: (order) => promptFor(desk, item, role, order),
    onOrdered: () => markStarted(desk, item),
  });
}

function positionOf(desk: Desk, item: Item): Position {
  const launch = launchOn(desk, item);
  if (launch) return whileRunning(desk, launch);
  if (!desk.board.isSettled(item)) return BEING_WRITTEN;
  if (item.status === undefined) return waiting(`"${truncate(item.word, 60)}" is no status that the studio acts on.`);
  if (item.status === 'withdrawn') return ended(`It is ${item.word}.`);
  if (!isOpen(item)) return afterTheEnd(desk, item);
  return isGoal(item) ? goalPosition(desk, item) : openPosition(desk, item);
}

/** Goals come last, so that whatever can be launched is in progress before a further step is filed. */
export function boardStandings(desk: Desk): Standing[] {
  const { items, problems, shelf } = desk.board;
  const rank = (item: Item): number => (isGoal(item) ? (item.status === 'started' ? 1 : 2) : 0);
  const standingOf = (item: Item): Standing =>
    standing(item.id, isGoal(item) ? undefined : item.to[0], item.sheet.path, () => positionOf(desk, item));
  return [
    ...items.toSorted((a, b) => rank(a) - rank(b)).map(standingOf),
    ...problems.filter(({ path }) => shelf.isSettled(path)).map(unreadable),
  ];
}

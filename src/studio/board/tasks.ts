import { truncate } from '../../util/words.js';
import type { Studio } from '../studio.js';
import type { Order, Retry, TaskWorktree } from '../launch/records.js';
import { toLaunch, whileRunning } from '../launch/start.js';
import { noSuchRole, roleOf, type StudioRole } from '../settings.js';
import {
  BEING_WRITTEN,
  ended,
  needsPerson,
  ready,
  skipped,
  workStatus,
  unreadable,
  waiting,
  type WorkStage,
  type WorkStatus,
} from '../work-status.js';
import { auditRecordOf, requireAudit } from './audit-record.js';
import { branchesBefore, checkedOutAt, worktreeFor } from './branches.js';
import { withKeys, type KeyChanges } from './edit-front-matter.js';
import { followUpState, blockedState, launchOn } from './follow-up.js';
import { goalState } from './goals.js';
import { isGoal, isOpen, type BoardItem } from './item.js';
import { beginPass, isGuarded } from './orchestrator-guard.js';

const startedKeys = (item: BoardItem, worktree?: Pick<TaskWorktree, 'branch'>): KeyChanges => ({
  ...(item.status !== 'started' && {
    status: 'in progress',
    ...(item.needsPerson && { needs: undefined, reason: undefined }),
  }),
  ...(worktree && item.branch === undefined && { branch: worktree.branch }),
});

/** What the prompt says of where the work is. */
function placeOf(studio: Studio, item: BoardItem, { worktree }: Order): string {
  if (worktree)
    return `Its paths start at ${worktree.root}, your own git worktree, on the branch ${worktree.branch}.
Change files only there, and commit all your work on that branch. Merging it is a person's decision.
Only the status goes outside the worktree, in the file at the path above.`;
  const { branch } = (item.saw !== undefined && studio.board.get(item.reviews[0])) || {};
  if (branch === undefined) return `Its paths start at ${studio.root}.`;
  const folder = checkedOutAt(studio, branch);
  return `Its paths start at ${studio.root}. The work under review is on the branch ${branch}${folder ? `, checked out in ${folder}` : ''}. Do not merge it.`;
}

function promptFor(studio: Studio, item: BoardItem, role: StudioRole, order: Order): string {
  const boundary = role.isOrchestrator
    ? `Write nothing into an item that is addressed to another role, not even a note.\n${beginPass(studio, order, item)}`
    : '';
  const refusal = auditRecordOf(studio, item.id)?.told;
  return `You are ${role.name}. Do the work that ${order.env.A7_BRIEF ?? ''} asks for. ${placeOf(studio, item, order)}
When it is finished, set \`status: done\` in that file. If you cannot finish, set \`status: blocked\` and add a \`reason\`.
${boundary}${refusal === undefined ? '' : `\nThis task was set to done before, and refused.\n\n${refusal}\n`}
The file reads:

${withKeys(item.doc.text, startedKeys(item, order.worktree))}`;
}

/** Setting the status also keeps the item from being launched twice. */
export function markStarted(studio: Studio, item: BoardItem, { worktree, role }: Order): void {
  if (item.saw === undefined) requireAudit(studio, item.id, role);
  const keys = startedKeys(item, worktree);
  if (Object.keys(keys).length > 0) studio.board.edit(item, keys);
}

/** Blocks the item, so that the auditor reports it. Git may undo this too, and then it is blocked again. */
function holdAtLimit({ board }: Studio, item: BoardItem, why: string): WorkStage {
  const cause = 'An agent may be putting it back to "to do", as `git reset --hard` and `git stash` do.';
  const fix =
    item.saw === undefined
      ? 'If the work is finished, set it to "done" and commit it; `approve` launches it again.'
      : '`approve` or `reject` the work under review yourself.';
  const reason = `${why} ${cause} ${fix}`;
  return ready('It is to be held for a person.', () =>
    board.edit(item, { status: 'blocked', needs: 'person', reason }),
  );
}

/** Items already checked to have front matter that can be edited in place. */
const editable = new WeakSet<BoardItem>();

function openState(studio: Studio, item: BoardItem): WorkStage {
  const { settings, launches } = studio;
  const [to, second] = item.to;
  const role = roleOf(settings, to);
  if (item.saw !== undefined && !role?.command)
    return needsPerson(`It asks for a review of ${item.reviews.join(', ')}: \`approve\` or \`reject\` it.`);
  if (to === undefined) return needsPerson('It is addressed to nobody. Give it a `to`.');
  if (second !== undefined) return skipped(`It is addressed to ${item.to.join(' and ')}. Name one role.`);
  if (!role) return skipped(noSuchRole(settings, to));
  const work = { kind: 'board', unit: item.id } as const;
  const found = launches.retryOf(work);
  // A person skips a backoff by setting the item to "to do".
  const retry: Retry | undefined = found && item.status === 'notStarted' ? { ...found, notBefore: '' } : found;
  const hold = item.status === 'notStarted' ? blockedState(studio, item) : undefined;
  if (hold) return hold;
  if (!role.command)
    return needsPerson(`${role.name} has no command, so it is a person's to do, and to set to "done".`);
  if (item.status === 'started' && !retry)
    return needsPerson('It is in progress, but not under the studio. Set it to "to do" to have it launched.');
  if (isGuarded(studio, item)) return waiting('It waits for the end of the orchestrator pass.');
  // The snapshot taken for an orchestrator pass must not hold a half-written file.
  if (role.isOrchestrator && studio.board.folder.settlesAt < Infinity)
    return waiting('It waits for a file being written.');
  const worktree = worktreeFor(studio, item, role);
  const sharer = worktree && launches.all.find((other) => other.worktree?.path === worktree.path);
  if (sharer) return waiting(`${sharer.unit} is using its worktree.`);
  // A dry run of the edit, so that `status` also shows why it would fail.
  if (!editable.has(item)) withKeys(item.doc.raw, startedKeys(item));
  editable.add(item);
  return toLaunch(studio, {
    ...{ ...work, role, retry, brief: item.doc.path, body: item.body, artifacts: item.artifacts },
    worktree: worktree && (() => ({ ...worktree, from: branchesBefore(studio.board, item) })),
    prompt: (order) => promptFor(studio, item, role, order),
    atLimit: (why) => holdAtLimit(studio, item, why),
    onOrdered: (order) => markStarted(studio, item, order),
  });
}

function stateOf(studio: Studio, item: BoardItem): WorkStage {
  const launch = launchOn(studio, item);
  if (launch) return whileRunning(studio, launch);
  if (!studio.board.isSettled(item)) return BEING_WRITTEN;
  if (item.status === undefined)
    return waiting(`"${truncate(item.word, 60)}" is not a status that the studio acts on.`);
  if (item.status === 'withdrawn') return ended(`It is ${item.word}.`);
  if (!isOpen(item)) return followUpState(studio, item);
  return isGoal(item) ? goalState(studio, item) : openState(studio, item);
}

/** Goals come last, so that whatever can be launched is in progress before a further step is filed. */
export function boardStatuses(studio: Studio): WorkStatus[] {
  const { items, problems, folder } = studio.board;
  const rank = (item: BoardItem): number => (isGoal(item) ? (item.status === 'started' ? 1 : 2) : 0);
  const statusOf = (item: BoardItem): WorkStatus =>
    workStatus(item.id, isGoal(item) ? undefined : item.to[0], item.doc.path, () => stateOf(studio, item));
  return [
    ...items.toSorted((a, b) => rank(a) - rank(b)).map(statusOf),
    ...problems.filter(({ path }) => folder.isSettled(path)).map(unreadable),
  ];
}

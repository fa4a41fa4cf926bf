import { valueAt } from '../../layouts/content.js';
import { iso } from '../../util/time.js';
import { truncate, count } from '../../util/words.js';
import type { Studio } from '../studio.js';
import { roleOf } from '../settings.js';
import { requireAudit } from './audit-record.js';
import { fingerprintOf, type BoardItem } from './item.js';

/** Keys copied to the new task when work is sent back. */
const COPIED_KEYS =
  'goal step wave signals artifacts words chars lines sections sectionCount review risk branch forbid verify'.split(
    ' ',
  );

export const newItemKeys = (): { status: string; dispatched: string } => ({
  status: 'to do',
  dispatched: iso(Date.now()),
});

/** Keys for work that has come back too often: it is filed, but blocked until a person releases it. */
const heldForPerson = (reason: string): Record<string, string> => ({ status: 'blocked', needs: 'person', reason });

export const returnIdOf = ({ id, attempt, corrects }: BoardItem): string =>
  `${corrects.length > 0 ? id.replace(/-try\d+$/, '') : id}-try${attempt + 1}`;

/** Files a new task that corrects this one. A reopened task would look to its agent like a crashed run. */
export function sendBack(studio: Studio, task: BoardItem, shortfall: string): void {
  const { board, settings, log } = studio;
  const id = returnIdOf(task);
  const why = truncate(shortfall, 1000);
  const keys = {
    title: task.title,
    to: task.to[0],
    ...newItemKeys(),
    ...(task.attempt > settings.returns &&
      heldForPerson(`It has fallen short ${count(task.attempt, 'time')}. Set it to "to do" for one more try.`)),
    corrects: task.id,
    attempt: task.attempt + 1,
    ...Object.fromEntries(COPIED_KEYS.map((key) => [key, valueAt(task.fields, key) ?? undefined])),
  };
  const asked = task.body
    .trim()
    .replace(/^# .*\n*(Shortfall: .*\n*)?/, (_, earlier?: string) => earlier?.replace(/^S/, 'Earlier s') ?? '')
    .replace(/^(\s*[-*+] )\[[xX]\]/gm, '$1[ ]');
  requireAudit(studio, id, keys.to);
  board.addItem(task, id, keys, `# ${truncate(task.title ?? task.id)}\nShortfall: ${why}\n\n${asked}`);
  log.info(`Sent ${task.id} back as ${id}: ${why}`);
}

export function fileReview({ board, settings, log }: Studio, task: BoardItem, occasion: string): void {
  const round = board.reviewsOf(task).length + 1;
  const id = `${task.id}-review${round > 1 ? `-${round}` : ''}`;
  const keys = {
    title: `Review of ${task.id}`,
    to: roleOf(settings, settings.orchestrator)?.name,
    ...newItemKeys(),
    ...(round > settings.returns + 1 && heldForPerson(`${task.id} keeps changing after its reviews.`)),
    reviews: task.id,
    item: task.doc.path,
    occasion,
    saw: fingerprintOf(task),
  };
  // The auditor takes file names in a body for deliverables, so the task's details go in the front matter.
  const body = `# Review

Read the item that the front matter names, and its results. The key \`occasion\` says why it is before you.

- To accept it, set the status here to \`done\`.
- If it falls short, or can go on with your guidance, also add the key \`shortfall\` here, with one line for its agent.
- If a person must decide, set the status here to \`blocked\`, with a \`reason\`.`;
  board.addItem(task, id, keys, body);
  log.info(`Filed ${id}${keys.to === undefined ? '' : ` for ${keys.to}`}: ${occasion}`);
}

import type { TeamFinding } from '../../model/problem.js';
import type { Unit } from '../../model/unit.js';
import { finding } from '../../rules/run.js';
import type { KeyValueTable } from '../../store/key-value-table.js';
import type { Store } from '../../store/store.js';
import { MINUTE } from '../../util/time.js';
import { forEachYielding } from '../../util/yield.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Check } from './check.js';

/** An item that was seen finished, for as long as its body stays as it was then. */
interface Finish {
  bodyHash: string;
  /** When its body was last changed while it stayed finished. */
  editedAt?: number;
  reopenedAt?: number;
}

/** A reason is often written first and the status changed after it. */
const REASON_MAY_PRECEDE = 5 * MINUTE;

const shelfOf = (store: Store): KeyValueTable<Finish> => store.table('finishes');

function itemsOf(workspace: Workspace): Unit[] {
  const boards = new Set(workspace.chosen.layouts.filter(({ idle }) => idle).map(({ name }) => name));
  return [...workspace.units.all()].filter(({ layout }) => boards.has(layout));
}

/** What is to be remembered of an item, given what was. */
function advance(known: Finish | undefined, { status, brief, unreadable }: Unit): Finish | undefined {
  if (unreadable.some(({ path }) => path === brief.path)) return known;
  const { bodyHash, time } = brief;
  if (status === 'finished' || status === 'noOp') {
    if (!known || known.reopenedAt !== undefined) return { bodyHash };
    return known.bodyHash === bodyHash ? known : { bodyHash, editedAt: time };
  }
  if (known?.bodyHash !== bodyHash || status === 'withdrawn') return undefined;
  if (known.reopenedAt !== undefined || (status !== 'notStarted' && status !== 'started')) return known;
  return time - (known.editedAt ?? -Infinity) <= REASON_MAY_PRECEDE ? undefined : { bodyHash, reopenedAt: time };
}

/** A finish that was recorded while this check was switched off. */
function onRecord(store: Store, key: string): Finish | undefined {
  const memory = store.units.get(key)?.judgment.attemptState;
  return memory?.claim?.source === 'status' ? { bodyHash: memory.bodyHash } : undefined;
}

function reopenedWithoutReason({ id, agent = 'its agent', brief }: Unit, since: number): TeamFinding {
  const details = {
    subject: id,
    message: `${id} was finished and is open again, with nothing added to its body to say why.`,
    recommendation: `Write in the item what is wrong, or finish it again: as it stands, ${agent} will find nothing to do.`,
    evidence: [{ path: brief.path, expected: 'a reason in the body', observed: 'the same body as when finished' }],
  };
  return { finding: finding('reopened-without-reason', details), since };
}

/** A unit is a new object whenever its files change, so each version is noted once. */
const noted = new WeakSet<Unit>();

export const reopened: Check = {
  name: 'reopened',
  capability: 'units',

  note(workspace, store) {
    const table = shelfOf(store);
    for (const item of itemsOf(workspace).filter((one) => !noted.has(one))) {
      const known = table.get(item.key);
      const next = advance(known, item);
      if (next && next !== known) table.set(item.key, next);
      if (known && !next) table.delete(item.key);
      noted.add(item);
    }
  },

  async run({ workspace, store }) {
    const found: TeamFinding[] = [];
    const unfinished = itemsOf(workspace).filter(({ status }) => status !== 'finished');
    await forEachYielding(unfinished, (item) => {
      const { reopenedAt } = advance(shelfOf(store).get(item.key) ?? onRecord(store, item.key), item) ?? {};
      if (reopenedAt !== undefined) found.push(reopenedWithoutReason(item, reopenedAt));
    });
    return found;
  },
};

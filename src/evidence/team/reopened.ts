import type { Unit } from '../../model/unit.js';
import type { SourceFacts } from '../../rules/team-facts.js';
import { REASON_MAY_PRECEDE } from '../../rules/team/reopened-without-reason.js';
import type { KeyValueTable } from '../../store/key-value-table.js';
import type { Store } from '../../store/store.js';
import { forEachYielding } from '../../util/yield.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { TeamSource } from './source.js';

/** An item that was seen finished, for as long as its body stays as it was then. */
interface Finish {
  bodyHash: string;
  /** When its body was last changed while it stayed finished. */
  editedAt?: number;
  reopenedAt?: number;
}

const finishesTable = (store: Store): KeyValueTable<Finish> => store.table('finishes');

function itemsOf(workspace: Workspace): Unit[] {
  return workspace.chosen.layouts.flatMap(({ name, idle }) => (idle ? workspace.units.ofLayout(name) : []));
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
  const state = store.units.get(key)?.judgment.attemptState;
  return state?.claim?.source === 'status' ? { bodyHash: state.bodyHash } : undefined;
}

/** A unit is a new object whenever its files change, so each version is noted once. */
const noted = new WeakSet<Unit>();

export const reopened: TeamSource<'reopened'> = {
  name: 'reopened',
  capability: 'units',

  note(workspace, store) {
    const table = finishesTable(store);
    for (const item of itemsOf(workspace).filter((one) => !noted.has(one))) {
      // The record still has its claim while git shows an older version of it.
      if (item.status !== 'finished' && item.status !== 'noOp' && onRecord(store, item.key)) continue;
      const known = table.get(item.key);
      const next = advance(known, item);
      if (next && next !== known) table.set(item.key, next);
      if (known && !next) table.delete(item.key);
      noted.add(item);
    }
  },

  async collect({ workspace, store, units }) {
    const found: SourceFacts['reopened'] = [];
    const claimed = new Set(
      units.flatMap(({ layout, id, claimedAt }) => (claimedAt === undefined ? [] : `${layout} ${id}`)),
    );
    const unfinished = itemsOf(workspace).filter(({ layout, id }) => !claimed.has(`${layout} ${id}`));
    await forEachYielding(unfinished, (item) => {
      const { reopenedAt } = advance(finishesTable(store).get(item.key) ?? onRecord(store, item.key), item) ?? {};
      if (reopenedAt !== undefined) found.push({ unit: item, reopenedAt });
    });
    return found;
  },
};

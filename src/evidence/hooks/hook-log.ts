import { statePath } from '../../config/places.js';
import type { HeldUnit } from '../../model/holding.js';
import type { Receipt } from '../../model/receipt.js';
import type { Unit } from '../../model/unit.js';
import type { RefreshOptions, Workspace } from '../../workspace/workspace.js';
import { launchesIn } from '../transcripts/launches.js';
import { receiptsOf } from '../transcripts/receipts.js';
import { transcriptsOf } from '../transcripts/transcripts.js';
import { lastReceiptOn } from './attribution.js';
import { Receipts } from './receipts.js';

/** What hooks and transcripts say of each unit's session. A stop can be the claim, so this is read before the attempt is settled. */
export class HookLog {
  readonly receipts: Receipts;
  /** Goes up whenever a receipt from a linked worktree is read. */
  version = 0;

  constructor(private readonly workspace: Workspace) {
    this.receipts = new Receipts(statePath(workspace.place, 'receipts'));
  }

  /** Reads what is new, and returns the keys of the units that it may be about. */
  async refresh({ scan, progress }: RefreshOptions): Promise<string[]> {
    const { workspace, receipts } = this;
    const transcripts = transcriptsOf(workspace);
    const { units, dependencies, config } = workspace;
    const readsLogs = scan === 'all' && transcripts.paths.length > 0 && config.checks.logs.lifecycle !== 'off';
    const logged = readsLogs
      ? receipts.setLogged(receiptsOf(launchesIn(await transcripts.look({ progress }), workspace, Infinity)))
      : [];
    const fresh = receipts.refresh();
    if (fresh.some(({ worktree }) => worktree !== undefined)) this.version++;
    return [...fresh, ...logged].flatMap(({ unit, agent = '' }) =>
      unit === undefined
        ? units.ofAgent(agent).flatMap(({ key }) => (dependencies.has(key) ? key : []))
        : units.keysWithId(unit),
    );
  }

  /** The key of each unit whose hook ran in a linked worktree, with that worktree's path. */
  worktrees(): [key: string, path: string][] {
    const { units, config } = this.workspace;
    return [...this.receipts.byFile.values()].flatMap((receipt) => {
      if (receipt?.worktree === undefined) return [];
      const { unit, agent = '', at, worktree } = receipt;
      // The turn's stop comes a little after the claim.
      const wasHeld = ({ holding: { started, startedBy, end = Infinity } }: HeldUnit): boolean =>
        (started || end < Infinity) && startedBy <= at && at <= end + config.stopGrace;
      const keys =
        unit === undefined
          ? units
              .ofAgent(agent)
              .filter(wasHeld)
              .map(({ key }) => key)
          : units.keysWithId(unit);
      return keys.length === 1 ? keys.map((key): [string, string] => [key, worktree]) : [];
    });
  }

  /** Transcripts count up to `until`. */
  lastReceipt(unit: Unit, until: number): Receipt | undefined {
    const { units, config } = this.workspace;
    return lastReceiptOn(
      unit,
      this.receipts.concerning(unit, until),
      (agent) => units.ofAgent(agent),
      config.stopGrace,
    );
  }
}

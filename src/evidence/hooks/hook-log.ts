import { statePath } from '../../config/places.js';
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
    return [...receipts.refresh(), ...logged].flatMap(({ unit, agent = '' }) =>
      unit === undefined
        ? units.ofAgent(agent).flatMap(({ key }) => (dependencies.has(key) ? key : []))
        : units.keysWithId(unit),
    );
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

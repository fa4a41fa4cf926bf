import { join } from 'node:path';
import type { Config } from '../../config/schema.js';
import { Engine } from '../../engine/engine.js';
import { Recorder } from '../../engine/recorder.js';
import { checksOf, runEach, saveOutcomes, switchedOn, takeNotes } from '../../engine/team-checks.js';
import type { Alert } from '../../model/problem.js';
import type { Assessment } from '../../model/report.js';
import type { Unit } from '../../model/unit.js';
import { Store } from '../../store/store.js';
import { Refusal } from '../../util/errors.js';
import { SECOND } from '../../util/time.js';
import { Workspace } from '../../workspace/workspace.js';
import type { Checkout } from './checkout.js';
import type { PastState } from './commits.js';
import { foreignWrites, itemsOf } from './foreign-writes.js';

/** One past state, audited. */
export interface PastAudit {
  units: Map<string, Assessment>;
  open: Alert[];
  /** Those of `open` that the state before did not have. */
  fresh: Alert[];
}

/** Audits past states in order, with a record of its own that lives in memory. */
export class PastAuditor {
  readonly #store: Store;
  #session?: { workspace: Workspace; recorder: Recorder };
  #items = new Map<string, Unit>();
  #lastAlert = 0;
  #now = 0;

  constructor(
    private readonly checkout: Checkout,
    private readonly config: Config,
  ) {
    this.#store = Store.read({ root: checkout.root, home: join(checkout.temporary, 'no-record') });
  }

  /** Audits the state that the checkout is in, which lasted until `until`. Nothing, if the team had no layout yet. */
  async audit(state: PastState, changed: ReadonlySet<string>, until = Infinity): Promise<PastAudit | undefined> {
    const store = this.#store;
    // Work goes on unseen between commits, so a state is judged only as long after its commit as grace needs.
    const now = (this.#now = Math.min(state.at + this.config.grace + 2 * SECOND, until));
    if (this.#session?.workspace.chosen.sources.some((file) => changed.has(file))) this.#session = undefined;
    const { workspace, recorder } = (this.#session ??= this.#start());
    try {
      await recorder.pass({ scan: 'all' });
    } catch (error) {
      if (error instanceof Refusal && workspace.layouts().length === 0) return undefined;
      throw error;
    }
    // A brief may be committed after its work, so the state before says nothing of when it was dispatched.
    store.meta.set('lastLook', undefined);
    store.db.transaction(() => takeNotes(workspace, store));

    const units = new Map(store.units.all().map(({ key, judgment }) => [key, judgment.assessment]));
    const checks = checksOf(switchedOn(workspace.config).filter((capability) => capability !== 'logs'));
    const outcomes = await runEach(checks, { workspace, store, units: [...units.values()], now, recording: true });
    const items = itemsOf(workspace);
    store.db.transaction(() => {
      saveOutcomes(store, outcomes, now);
      // Each commit's writes are new ones, even into the same item.
      store.saveTeamFindings('commit', [], now);
      store.saveTeamFindings('commit', foreignWrites(state, this.#items, items, workspace.config.agents), now);
    });
    this.#items = items;

    const open = (['team-status', 'wiki', 'work-log'] as const).flatMap((channel) => store.alerts.openIn(channel));
    const fresh = open.filter(({ id }) => id > this.#lastAlert);
    this.#lastAlert = fresh.reduce((last, { id }) => Math.max(last, id), this.#lastAlert);
    return { units, open, fresh };
  }

  close(): void {
    this.#store.close();
  }

  #start(): { workspace: Workspace; recorder: Recorder } {
    const { root } = this.checkout;
    // With the copy as home, pages that the auditor wrote and someone committed are left out, as in any audit.
    const engine = new Engine({ root, home: root }, { ...this.config, allow: [] });
    return {
      workspace: engine.workspace,
      recorder: new Recorder(engine, this.#store, { clock: () => this.#now, live: false }),
    };
  }
}

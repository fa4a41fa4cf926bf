import { coveredBy, coverOf } from '../model/decision.js';
import { teamKeyOf } from '../model/problem.js';
import type { Finding } from '../model/report.js';
import { groupBy } from '../util/collections.js';
import type { Database } from './database.js';
import { KeyValueTable } from './key-value-table.js';

/** The findings on the team that a person has acknowledged. A decision on a unit is kept with that unit. */
export class Acknowledgements {
  readonly #table: KeyValueTable<{ covers: string[]; reason: string; at: number }>;

  constructor(db: Database) {
    this.#table = new KeyValueTable(db, 'acknowledgements');
  }

  add(findings: readonly Finding[], reason: string, at: number): void {
    for (const [key, same] of groupBy(findings, teamKeyOf)) this.#table.set(key, { covers: coverOf(same), reason, at });
  }

  /** Call it when a problem is over, so that it is open again if it comes back. */
  end(teamKey: string): void {
    this.#table.delete(teamKey);
  }

  /** The finding as people are shown it. */
  readonly apply = (finding: Finding): Finding => {
    const covers = this.#table.get(teamKeyOf(finding))?.covers;
    return covers && coveredBy(covers)(finding) ? { ...finding, acknowledged: true } : finding;
  };
}

import type { Assessment } from '../../model/report.js';
import { outcomeOf } from '../../model/verdict.js';
import { CODES } from '../../rules/registry.js';
import type { Change, Period, ReplayedState, UnitOutcome } from './report.js';

/** For each code, in how many of the states a case arose, and in how many one was open. */
export function periodOf(name: Period['name'], states: readonly ReplayedState[]): Period {
  const codes = CODES.map((code) => ({
    code,
    arose: states.filter(({ arose }) => arose.some((one) => one.code === code)).length,
    open: states.filter(({ open }) => open[code]).length,
  }));
  return {
    name,
    states: states.length,
    from: states[0]?.at,
    to: states.at(-1)?.at,
    codes: codes.filter(({ open }) => open > 0),
  };
}

const unitOutcomeOf = (unit: Assessment | undefined): UnitOutcome | null =>
  unit ? { outcome: outcomeOf(unit), codes: [...new Set(unit.findings.map(({ code }) => code))].sort() } : null;

/** The differences between two configurations. One that lasts through many states is kept once. */
export class Changes {
  readonly #changes = new Map<string, Change>();

  note(present: ReadonlyMap<string, Assessment>, tried: ReadonlyMap<string, Assessment>, commit?: string): void {
    for (const [key, { id, layout }] of new Map([...present, ...tried])) {
      const [from, to] = [unitOutcomeOf(present.get(key)), unitOutcomeOf(tried.get(key))];
      if (JSON.stringify(from) === JSON.stringify(to)) continue;
      const name = JSON.stringify([key, from, to]);
      const change = this.#changes.get(name) ?? { id, layout, from, to, commit, states: 0 };
      this.#changes.set(name, { ...change, states: change.states + 1 });
    }
  }

  all(): Change[] {
    return [...this.#changes.values()];
  }
}

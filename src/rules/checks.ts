// What the rules on the team's own checks share.
import type { UnitCheck } from '../model/checks.js';
import type { UnitFacts } from './facts.js';

/** The unit's checks that ended in one of these ways. */
export const checksThat = <Result extends UnitCheck['result']>(
  { evidence }: UnitFacts['claim'],
  ...results: Result[]
): (UnitCheck & { result: Result })[] =>
  (evidence.checks?.checks ?? []).filter((check): check is UnitCheck & { result: Result } =>
    results.some((result) => result === check.result),
  );

export const exitText = (exit: number | string): string => (typeof exit === 'number' ? `exit ${exit}` : exit);

export const shortHash = (commit: string): string => commit.slice(0, 7);

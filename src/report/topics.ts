// How problems are grouped for a reader, and when a report may give an all-clear. The terminal and the dashboard share it.
import type { Channel } from '../model/finding.js';
import { isFailedByPerson, type Problem } from '../model/problem.js';
import type { Assessment } from '../model/report.js';
import type { State } from '../model/verdict.js';
import { explainsState, isFaultInClaim, mayHideUnits } from '../rules/traits.js';

export type Topic = Channel | 'contradicted' | 'doubted' | 'missed';

export function topicOf({ unit, findings: [finding] }: Problem): Topic {
  if (finding.channel === 'team-status') return finding.channel;
  if (!unit && mayHideUnits(finding)) return 'missed';
  if (!isFaultInClaim(finding)) return finding.channel;
  return explainsState(finding) ? 'doubted' : 'contradicted';
}

export const DOUBT_WORDS = {
  empty: 'Nothing was audited: no unit was found.',
  overridden: 'A person has failed some of the work.',
  missed: 'Some work may not have been audited.',
  questioned: 'Some claims are in question.',
  unchecked: 'No fault was found, but most of the work could not be checked.',
  unjudged: 'No finished work was found, so no claim was checked.',
};
export type Doubt = keyof typeof DOUBT_WORDS;

/** Why having nothing to fix is no all-clear. It is one only if most work was judged, none may have been missed, and none is in question. */
export function doubtOf(units: readonly Assessment[], topics: ReadonlyMap<Topic, unknown>): Doubt | undefined {
  if (units.length === 0) return 'empty';
  if (units.some(isFailedByPerson)) return 'overridden';
  if (topics.has('missed')) return 'missed';
  if (topics.has('contradicted') || topics.has('doubted')) return 'questioned';
  const inState = (wanted: State): number => units.filter(({ state }) => state === wanted).length;
  if (inState('unverifiable') > inState('judged')) return 'unchecked';
  return inState('judged') === 0 ? 'unjudged' : undefined;
}

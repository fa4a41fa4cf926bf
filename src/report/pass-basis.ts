// The words for what a pass rests on, which every report shares.
import { PASS_BASES, passBasisOf, type PassBasis, type PassCounts } from '../model/pass-basis.js';
import type { Assessment } from '../model/report.js';
import type { Verifier } from '../model/verdict.js';
import { count, formatNumber } from '../util/words.js';
import type { Inline, Target } from './blocks.js';

export const BASIS_WORDS: Record<PassBasis, string> = {
  verified: 'verified',
  word: "on the agent's word",
  override: "by a person's decision",
  unknown: 'with no basis on record',
};

const VERIFIER_WORDS: Record<Verifier, string> = {
  deliverables: 'deliverables',
  changes: 'changes in git',
  checks: 'checks',
};

export const verifierText = (verifiers: readonly Verifier[]): string =>
  new Intl.ListFormat('en').format(verifiers.map((name) => VERIFIER_WORDS[name]));

/** "verified by deliverables", or "on the agent's word". Nothing for any other unit than such a pass. */
export function basisText(unit: Pick<Assessment, 'verdict' | 'verifiedBy' | 'decision'>): string | undefined {
  const basis = passBasisOf(unit);
  if (basis === 'verified') return `verified by ${verifierText(unit.verifiedBy ?? [])}`;
  return basis === 'word' ? BASIS_WORDS.word : undefined;
}

export const totalPasses = (counts: PassCounts): number =>
  PASS_BASES.reduce((sum, basis) => sum + (counts[basis] ?? 0), 0);

/** "5 passes: 3 verified, 2 on the agent's word." Empty when nothing has passed. */
export function passesText(counts: PassCounts, targetOf?: (basis: PassBasis) => Target): Inline[] {
  const parts = PASS_BASES.filter((basis) => counts[basis]).flatMap((basis, index): Inline[] => {
    const text = `${formatNumber(counts[basis] ?? 0)} ${BASIS_WORDS[basis]}`;
    const link = targetOf && { text, to: targetOf(basis) };
    return [index > 0 ? ', ' : '', basis === 'word' ? { text, tone: 'warn', ...link } : (link ?? text)];
  });
  return parts.length > 0 ? [`${count(totalPasses(counts), 'pass', 'passes')}: `, ...parts, '.'] : [];
}

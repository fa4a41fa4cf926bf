import { needsFixNow } from '../../model/finding.js';
import type { Finding } from '../../model/report.js';
import { inlines, type Block, type Text } from '../blocks.js';
import { isShared } from '../../rules/traits.js';
import { first } from './overview.js';
import type { TeamData, ReviewAnswer } from './types.js';

const MOST_FINDINGS = 100;

function textsOf(block: Block): Text[] {
  if ('list' in block) return block.list.flatMap(({ text, details = [] }) => [text, ...details]);
  if ('rows' in block) return block.rows.flat();
  return 'paragraph' in block ? [block.paragraph] : 'heading' in block ? [block.heading] : [];
}

const rank = (finding: Finding): number => (needsFixNow(finding) ? 0 : isShared(finding) ? 2 : 1);

/** The latest review, and the findings that belong to no unit. */
export function review({ review: blocks = [], units, teamProblems }: TeamData): ReviewAnswer {
  const ids = new Set(units.map(({ id }) => id));
  const links = blocks
    .flatMap(textsOf)
    .flatMap(inlines)
    .flatMap((part) => (typeof part !== 'string' && 'link' in part ? [part.text] : []));
  const sorted = teamProblems.flatMap(({ findings }) => findings).sort((a, b) => rank(a) - rank(b));
  return { blocks, units: [...new Set(links)].filter((text) => ids.has(text)), findings: first(sorted, MOST_FINDINGS) };
}

import { section, type Block, type Item } from '../../../report/blocks.js';
import { count, formatNumber } from '../../../util/words.js';
import type { RefusedClaim, Review } from './facts.js';
import { counting, linked } from './link-text.js';

const MOST_LISTED = 5;

const item = (claim: RefusedClaim): Item => ({
  text: [
    linked(claim.id, claim),
    `${claim.agent === null ? '' : ` (${claim.agent})`}: ${claim.codes.join(', ')}; `,
    claim.isFixed ? 'fixed' : { text: 'not fixed', tone: 'warn' },
  ],
});

/** What the gate caught before anybody saw it. A team whose gate refused nothing has no such section. */
export function gateSection({ refused }: Review): Block[] {
  if (refused.length === 0) return [];
  const fixed = refused.filter(({ isFixed }) => isFixed);
  const inOrder = [...refused.filter(({ isFixed }) => !isFixed), ...fixed];
  const rest = inOrder.slice(MOST_LISTED);
  return section(
    'Caught at the gate',
    {
      paragraph: [
        'The gate refused ',
        counting(count(refused.length, 'claim'), refused),
        '. Fixed since: ',
        fixed.length > 0 ? counting(formatNumber(fixed.length), fixed) : 'none',
        '.',
      ],
    },
    {
      list: [
        ...inOrder.slice(0, MOST_LISTED).map(item),
        ...(rest.length > 0 ? [{ text: ['And ', counting(`${formatNumber(rest.length)} more`, rest), '.'] }] : []),
      ],
    },
  );
}

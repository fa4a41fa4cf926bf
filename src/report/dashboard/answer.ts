import { ackCommand, findUnit } from './names.js';
import { frameOf, overview } from './overview.js';
import { review } from './review.js';
import { search } from './search.js';
import type { Answers, Details, Ledger, Named, Query, Reply, View } from './types.js';
import { trends } from './trends.js';

export interface Knowledge {
  ledger: Ledger;
  now: number;
  detailsOf: (unit: Named) => Details;
  /** What a command needs in order to find this team from any folder. */
  flags?: string[];
}

const ANSWERS: { [Name in View]: (known: Knowledge, query: Query) => Answers[Name] } = {
  overview: ({ ledger, now }) => overview(ledger, now),
  history: ({ ledger }, query) => search(ledger.units, query),
  trends: ({ ledger, now }, query) => trends(ledger.units, query, now),
  unit: ({ ledger, detailsOf, flags }, { name = '' }) => {
    const unit = findUnit(ledger.units, name);
    return unit ? { unit, ...detailsOf(unit), ack: ackCommand(unit, flags) } : null;
  },
  review: ({ ledger }) => review(ledger),
};

export const isView = (name: string): name is View => Object.hasOwn(ANSWERS, name);

/** What one view shows. The server runs this on the store, and a shared report runs it in the browser. */
export const answer = <Name extends View>(view: Name, query: Query, known: Knowledge): Reply<Name> => ({
  frame: frameOf(known.ledger),
  answer: ANSWERS[view](known, query),
});

import type { UnitDetails } from '../unit-page.js';
import { ackCommand, findUnit } from './names.js';
import { frameOf, overview } from './overview.js';
import { review } from './review.js';
import { search } from './search.js';
import type { Answers, TeamData, NamedUnit, Query, ViewResponse, View } from './types.js';
import { trends } from './trends.js';

export interface ViewInput {
  data: TeamData;
  now: number;
  detailsOf: (unit: NamedUnit) => UnitDetails;
  /** What a command needs in order to find this team from any folder. */
  flags?: string[];
}

const ANSWERS: { [Name in View]: (input: ViewInput, query: Query) => Answers[Name] } = {
  overview: ({ data, now }) => overview(data, now),
  history: ({ data }, query) => search(data.units, query),
  trends: ({ data, now }, query) => trends(data.units, query, now),
  unit: ({ data, detailsOf, flags }, { name = '' }) => {
    const unit = findUnit(data.units, name);
    return unit ? { unit, ...detailsOf(unit), ack: ackCommand(unit, flags) } : null;
  },
  review: ({ data }) => review(data),
};

export const isView = (name: string): name is View => Object.hasOwn(ANSWERS, name);

/** What one view shows. The server runs this on the store, and a shared report runs it in the browser. */
export const answer = <Name extends View>(view: Name, query: Query, input: ViewInput): ViewResponse<Name> => ({
  frame: frameOf(input.data),
  answer: ANSWERS[view](input, query),
});

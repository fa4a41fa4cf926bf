import { INSTALLED, type CommandTemplate } from '../commands.js';
import type { UnitDetails } from '../unit-page.js';
import { ackCommand, findUnit } from './names.js';
import { frameOf, overview } from './overview.js';
import { listedIn, review } from './review.js';
import { search } from './search.js';
import type { Answers, TeamData, NamedUnit, Query, StoredReview, ViewResponse, View } from './types.js';
import { trends } from './trends.js';

export interface ViewInput {
  data: TeamData;
  now: number;
  detailsOf: (unit: NamedUnit) => UnitDetails;
  /** The review of a day, by default the latest. */
  reviewOn?: (day?: string) => StoredReview | undefined;
  commandTemplate?: CommandTemplate;
}

const ANSWERS: { [Name in View]: (input: ViewInput, query: Query) => Answers[Name] } = {
  overview: ({ data, now }) => overview(data, now),
  history: ({ data, reviewOn }, query) =>
    search(data, query, query.list === undefined ? undefined : listedIn(reviewOn?.(query.review), Number(query.list))),
  trends: ({ data, now }, query) => trends(data, query, now),
  unit: ({ data, detailsOf, commandTemplate = INSTALLED }, { name = '', reason }) => {
    const unit = findUnit(data.units, name);
    return unit ? { unit, ...detailsOf(unit), ack: ackCommand(unit, commandTemplate, reason) } : null;
  },
  review: ({ data, reviewOn }, { day, code }) => review(data, code ? undefined : reviewOn?.(day), code),
};

export const isView = (name: string): name is View => Object.hasOwn(ANSWERS, name);

/** What one view shows. The server runs this on the store, and a shared report runs it in the browser. */
export const answer = <Name extends View>(view: Name, query: Query, input: ViewInput): ViewResponse<Name> => ({
  frame: { ...frameOf(input.data), commandTemplate: input.commandTemplate ?? INSTALLED },
  answer: ANSWERS[view](input, query),
});

import type { Revision } from '../../../model/report.js';
import { outcomeOf } from '../../../model/verdict.js';
import { decisionText } from '../../../report/unit-page.js';
import { isShared } from '../../../rules/traits.js';
import { compare } from '../../../util/words.js';
import type { UnitStory } from '../../../report/dashboard/types.js';
import { h, type Child } from '../dom.js';
import { badge, exactly, faint, note, path } from '../parts.js';

type Moment = [at: string | undefined, what: Child];

function recorded(revision: Revision): Child {
  const { attempt, decision, reason, findings } = revision;
  const lines = new Set([
    decision ? decisionText(decision) : reason,
    ...findings.filter((finding) => !isShared(finding)).map(({ message }) => message),
  ]);
  return [
    h('p', { class: 'line' }, badge(outcomeOf(revision)), faint(`recorded, attempt ${attempt}`)),
    [...lines].slice(0, 5).map((line) => note(line)),
  ];
}

/** What the files show of the present attempt, among all that was recorded of every attempt. */
export function timeline({ unit, revisions }: UnitStory): HTMLElement {
  const signalled = new Set(unit.signals.flatMap(({ path: file, at }) => (at === undefined ? [] : [file])));
  const last = revisions.at(-1);
  const isOnRecord = last?.attempt === unit.attempt && outcomeOf(last) === outcomeOf(unit);
  const moments: Moment[] = [
    [unit.dispatchedAt, `Dispatched, attempt ${unit.attempt}`],
    ...unit.signals
      .filter(({ seen }) => seen)
      .map(({ name, at, path: file }): Moment => [at, ['Signal ', h('strong', {}, name), file && [': ', path(file)]]]),
    ...unit.deliverables
      .filter(({ path: file, foundAt = file }) => !signalled.has(foundAt))
      .map(({ path: file, foundAt = file, at }): Moment => [at, ['Last changed: ', path(foundAt)]]),
    [unit.claimedAt, 'Claimed as finished'],
    ...revisions.map((revision): Moment => [revision.at, recorded(revision)]),
    [
      isOnRecord ? undefined : unit.since,
      h('p', { class: 'line' }, badge(outcomeOf(unit)), faint(`attempt ${unit.attempt}`)),
    ],
    [unit.nextCheckAt, faint('Next check is due')],
  ];
  return h(
    'ol',
    { class: 'timeline' },
    moments
      .filter((moment): moment is [string, Child] => moment[0] !== undefined)
      .sort(([a], [b]) => compare(a, b))
      .map(([at, what]) => h('li', {}, exactly(at), h('div', {}, what))),
  );
}

import { spansOf, type Fact, type FindingPart, type Line, type Part, type Span } from '../../report/page-parts.js';
import { prose } from './commands.js';
import { h, type Child } from './dom.js';
import { badge, fullTime, list, note, path, sign, table, terms } from './parts.js';
import { href } from './route.js';

// The dashboard's markup for each part of a unit's page. The wording is in report/unit-page.ts.

const MOST_EVENT_DETAILS = 5;

function span(it: Span): Child {
  if (typeof it === 'string') return prose(it);
  if ('code' in it) return path(it.code);
  if ('agent' in it) return h('a', { href: href('history', { agent: it.agent }) }, it.agent);
  if ('unit' in it) return h('a', { href: href('unit', { name: it.unit }) }, it.unit);
  if ('outcome' in it) return badge(it.outcome);
  if ('time' in it) return fullTime(it.time);
  if ('seen' in it) return h('span', { class: it.seen ? 'good' : 'faint' }, sign(it.seen ? '✓' : '○'), it.text);
  return 'tone' in it ? h(it.tone === 'faint' ? 'span' : 'strong', { class: it.tone }, it.text) : it.text;
}

export const lineView = (line: Line): Child => spansOf(line).map(span);

const lines = (all: Line[]): Child => (all.length > 1 ? list('plain', all.map(lineView)) : all.map(lineView));

const factsView = (facts: Fact[]): Child =>
  terms(facts.map(([name, ...values]) => [name, values.length > 0 && lines(values)]));

const findingView = ({ code, urgency: { text, tone }, message, facts }: FindingPart): Child => [
  // Amber is the colour of a deviation, so a finding for review is given another.
  h(
    'p',
    { class: 'line' },
    h('strong', {}, code),
    h('span', { class: `badge ${tone === 'warn' ? 'odd' : tone}` }, text),
  ),
  h('p', {}, prose(message)),
  factsView(facts),
];

/** `label` names a table for a screen reader. */
export function partView(part: Part, label: string): Child {
  if ('paragraphs' in part) return part.paragraphs.map((line) => h('p', { class: 'prose' }, lineView(line)));
  if ('list' in part) return list('entries', part.list.map(lineView));
  if ('facts' in part) return factsView(part.facts);
  if ('preformatted' in part) return h('pre', { tabindex: '0' }, part.preformatted.join('\n'));
  if ('findings' in part) return list('entries', part.findings.map(findingView));
  if ('timeline' in part) {
    const events = part.timeline.map(({ at, what, details = [] }) =>
      h(
        'li',
        {},
        fullTime(at),
        h('p', {}, lineView(what)),
        details.slice(0, MOST_EVENT_DETAILS).map((line) => note(line)),
      ),
    );
    return h('ol', { class: 'timeline' }, events);
  }
  const rows =
    'table' in part ? part.table.map((row) => row.map(lineView)) : part.wideTable.map((row) => row.map(lines));
  return table(label, part.columns, rows, 'table' in part ? 'labelled' : 'labelled wide');
}

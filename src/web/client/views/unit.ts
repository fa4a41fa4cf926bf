import { outcomeOf } from '../../../model/verdict.js';
import { decisionText } from '../../../report/unit-page.js';
import type { Named, UnitStory } from '../../../report/dashboard/types.js';
import { h, type Child } from '../dom.js';
import {
  badge,
  card,
  exactly,
  faint,
  findingInFull,
  joined,
  list,
  note,
  path,
  sign,
  table,
  terms,
  type Scene,
} from '../parts.js';
import { href } from '../route.js';
import { timeline } from './timeline.js';

const MEANINGS: Partial<Record<string, string>> = {
  archive: 'the brief is archived',
  outbox: 'a reply is left',
  done: 'the work is claimed',
  artifact: 'the files are written',
  checklist: 'every criterion is ticked',
};

function askedAndSeen({ brief, deliverables, signals }: Named): Child {
  const rows = [
    ...deliverables.map(({ path: file, line, asked, observed, foundAt }): Child[] => [
      [path(file), line !== undefined && note(`line ${line} of the brief`)],
      list('plain', asked),
      [observed, foundAt && [', at ', path(foundAt)]],
    ]),
    ...signals.map(({ name, seen, path: file }): Child[] => [
      ['Signal ', h('strong', {}, name)],
      MEANINGS[name] ?? 'expected',
      [
        h('span', { class: seen ? 'good' : 'faint' }, sign(seen ? '✓' : '○'), seen ? 'seen' : 'not seen'),
        file !== undefined && file !== brief && h('p', {}, path(file)),
      ],
    ]),
  ];
  return rows.length > 0
    ? table('Asked and observed', ['What', 'Asked', 'Observed'], rows, 'stacked labelled')
    : note('The brief asks for nothing that leaves a trace in the files.');
}

const facts = (unit: Named): HTMLElement =>
  terms([
    [
      'Agent',
      unit.agent === null ? 'nobody named' : h('a', { href: href('history', { agent: unit.agent }) }, unit.agent),
    ],
    ['Attempt', String(unit.attempt)],
    ['Wave', unit.wave],
    ['Corrects', unit.corrects && joined(unit.corrects.map((name) => h('a', { href: href('unit', { name }) }, name)))],
    ['Brief', path(unit.brief)],
    ['Layout', unit.layout],
    ['Dispatched', unit.dispatchedAt ? exactly(unit.dispatchedAt) : 'not known, so freshness is not judged'],
    ['Preflight', `${unit.preflight.mode}, ${unit.preflight.confidence} confidence`],
  ]);

const acknowledge = (command: string, { isLive }: Scene): HTMLElement =>
  card(
    'ack',
    'Acknowledge',
    note(
      `The verdict stays, and the unit stops asking for attention. Put your reason between the quotes${isLive ? '' : ", and run it in the team's root"}.`,
    ),
    h(
      'div',
      { class: 'command' },
      h('code', { id: 'command' }, command),
      h('button', { type: 'button', 'data-copy': 'command' }, 'Copy'),
    ),
  );

export function unitView(story: UnitStory | null, scene: Scene): Child {
  if (!story) {
    const { name = '' } = scene.query;
    return [
      h('h1', {}, 'No such unit'),
      h(
        'p',
        {},
        `There is no unit "${name}" here. `,
        h('a', { href: href('history', { q: name }) }, 'Search the history'),
        '.',
      ),
    ];
  }
  const { unit, ack, advice } = story;
  return [
    h('h1', {}, unit.id, unit.title !== undefined && unit.title !== unit.id && faint(` ${unit.title}`)),
    h('p', { class: 'lead' }, badge(outcomeOf(unit)), ' ', unit.reason),
    unit.decision && h('p', { class: 'lead' }, decisionText(unit.decision)),
    h(
      'div',
      { class: 'columns' },
      h(
        'div',
        {},
        unit.findings.length > 0 && card('findings', 'Findings', list('entries', unit.findings.map(findingInFull))),
        card('asked', 'Asked and observed', askedAndSeen(unit)),
        unit.notes.length > 0 && card('notes', 'Notes', list('entries', unit.notes)),
        advice &&
          card(
            'advice',
            'Advice from a second context',
            note(
              `A model wrote this of attempt ${advice.attempt}, at `,
              exactly(advice.at),
              `. It decides nothing${advice.outdated ? ', and the unit has changed since' : ''}.`,
            ),
            h('p', { class: 'prose' }, advice.text),
          ),
        ack && acknowledge(ack, scene),
      ),
      h('div', {}, card('facts', 'The unit', facts(unit)), card('timeline', 'Timeline', timeline(story))),
    ),
  ];
}

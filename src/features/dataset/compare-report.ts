import type { State, Verdict } from '../../model/verdict.js';
import { count, formatNumber, listSome } from '../../util/words.js';
import { outcomeText, section, type Block } from '../../report/blocks.js';

export interface Disagreement {
  id: string;
  layout: string;
  attempt: number;
  ours: Verdict | State;
  theirs: Verdict | State;
  kind: 'false-fail' | 'missed-fail' | 'other';
  /** Ours is a person's verdict. */
  overruled: boolean;
  ourReason: string;
  theirReason?: string;
}

/** Another auditor's export, compared with the record. */
export interface AuditorComparison {
  /** The recorded units that are no longer open. */
  units: number;
  covered: number;
  agreed: number;
  /** Shares from 0 to 1. */
  coverage: number;
  agreement: number;
  /** On how many different days the other auditor says that it recorded its results. */
  days: number;
  disagreements: Disagreement[];
  uncovered: string[];
  unknown: string[];
  conditions: { condition: string; observed: string; met: boolean }[];
  mayRetire: boolean;
}

/** Rounded down, so that a share just short of a threshold never reads as reaching it. */
export const share = (part: number, whole: number): string =>
  `${formatNumber(part)} of ${formatNumber(whole)}${whole > 0 ? ` (${Math.floor((1000 * part) / whole) / 10}%)` : ''}`;

const KINDS = { 'false-fail': ' (a false FAIL)', 'missed-fail': ' (a missed FAIL)', other: '' };

export function comparisonReport(result: AuditorComparison): Block[] {
  const { disagreements, uncovered, unknown, conditions, days, mayRetire } = result;
  const names = (heading: string, ids: string[]): Block[] =>
    ids.length > 0 ? section(heading, { paragraph: `${count(ids.length, 'unit')}: ${listSome(ids, 20)}.` }) : [];
  return [
    ...section('Disagreements', {
      list: disagreements.map(({ id, ours, theirs, kind, overruled, ourReason, theirReason }) => ({
        text: [
          { text: id, tone: 'strong' },
          overruled ? ' a person ruled ' : ' ours ',
          outcomeText(ours),
          ', theirs ',
          outcomeText(theirs),
          KINDS[kind],
        ],
        details: [`Ours: ${ourReason}`, ...(theirReason ? [`Theirs: ${theirReason}`] : [])],
      })),
    }),
    ...names('Not in the export, or there for another attempt', uncovered),
    ...names('Only in the export', unknown),
    ...section('The retirement clause', {
      columns: ['condition', 'observed', 'met'],
      rows: conditions.map(({ condition, observed, met }) => [
        condition,
        observed,
        met ? { text: 'yes', tone: 'good' } : { text: 'no', tone: 'bad' },
      ]),
    }),
    {
      paragraph: [
        mayRetire
          ? { text: 'The other auditor meets the clause.', tone: 'good' }
          : { text: 'The other auditor does not meet the clause, so A7sus4 stays on duty.', tone: 'bad' },
        days > 0 ? ` Its results were recorded on ${count(days, 'day')}.` : ' Its export does not say when it ran.',
      ],
    },
  ];
}

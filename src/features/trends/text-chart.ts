import asciichart from 'asciichart';
import { formatNumber } from '../../util/words.js';
import type { Point } from '../../report/trends/series.js';

export const CHART_TITLES = {
  units: 'Units ended',
  notHeldRate: 'Share of claims that did not hold the first time',
  retryRate: 'Share of units that took another attempt',
  correctionRate: 'Share of units that correct earlier work',
  typicalBytes: 'Typical size of reply and artifacts, in bytes',
} as const;
export type Charted = keyof typeof CHART_TITLES;

const LABEL_WIDTH = 9;

/** A measure as lines of text, with its dates beneath. No lines if no point has a value. A gap holds the last value. */
export function chart(points: readonly Point[], measure: Charted, { width = 72, height = 5 } = {}): string[] {
  const isRate = measure.endsWith('Rate');
  const room = Math.max(width - LABEL_WIDTH - 2, 2);
  const known = points.slice(-room);
  const first = known.findIndex((point) => (isRate || point.units > 0) && point[measure] !== null);
  if (first < 0) return [];
  const shown = known.slice(first);
  const stretch = Math.max(1, Math.min(Math.floor(room / shown.length), 6));
  let last = 0;
  const values = shown.flatMap((point) => {
    last = point[measure] ?? last;
    return Array<number>(stretch).fill(isRate ? last * 100 : last);
  });
  const max = Math.max(...values, 1);
  const plot = asciichart.plot(values, {
    min: 0,
    max,
    height: Math.min(height, Math.ceil(max)),
    offset: 2,
    format: (value) => `${formatNumber(Math.round(value))}${isRate ? '%' : ''} `.padStart(LABEL_WIDTH),
  });
  const from = shown[0]?.from.slice(0, 10) ?? '';
  const to = new Date(Date.parse(shown.at(-1)?.to ?? '') - 1).toISOString().slice(0, 10);
  const gap = values.length - from.length - to.length;
  const dates = from === to ? from : gap > 1 ? from + ' '.repeat(gap) + to : `${from} to ${to}`;
  return [...plot.split('\n').map((line) => line.trimEnd()), ' '.repeat(LABEL_WIDTH) + dates];
}

/*! uPlot, Copyright (c) Leon Sorokin, under the MIT License: https://github.com/leeoniya/uPlot/blob/master/LICENSE */
import uPlot from 'uplot';
import { formatNumber } from '../../util/words.js';
import type { Chart } from '../../report/dashboard/types.js';
import { h, type Child } from './dom.js';
import { OUTCOME_STYLES, note, table } from './parts.js';

const HEIGHT = 190;
const DARK = matchMedia('(prefers-color-scheme: dark)');

type Stroke = [x1: number, y1: number, x2: number, y2: number];

/** Lines through a tile of 6 by 6, so that bars differ by more than colour. */
const HATCHES: Partial<Record<string, Stroke[]>> = {
  'FAIL-silent-completion': [[0, 0, 6, 6], [6, 0, 0, 6]],
  'PASS-with-deviation': [[6, 0, 0, 6]],
  'PASS-with-anomaly': [[0, 3, 6, 3]],
  stalled: [[3, 0, 3, 6]],
  'reported-failure': [[0, 0, 6, 6]],
  unverifiable: [[2, 3, 4, 3]],
}; // prettier-ignore

const colour = (name: string): string => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const inkOf = (name: string, index: number): string =>
  colour(
    name in OUTCOME_STYLES ? OUTCOME_STYLES[name as keyof typeof OUTCOME_STYLES].tone : index === 0 ? 'busy' : 'late',
  );
const dashOf = (index: number): number[] => (index === 0 ? [] : [5, 4].map((length) => length * devicePixelRatio));

function canvas(width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void): HTMLCanvasElement {
  const element = Object.assign(document.createElement('canvas'), {
    width: Math.round(width * devicePixelRatio),
    height: Math.round(height * devicePixelRatio),
  });
  const pen = element.getContext('2d');
  if (pen) draw(pen);
  return element;
}

function fillOf(target: CanvasRenderingContext2D, name: string): CanvasPattern | string {
  const tile = canvas(6, 6, (pen) => {
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { fillStyle: inkOf(name, 0), strokeStyle: colour('card') }).fillRect(0, 0, 7, 7);
    for (const [x1, y1, x2, y2] of HATCHES[name] ?? []) {
      pen.moveTo(x1, y1);
      pen.lineTo(x2, y2);
    }
    pen.stroke();
  });
  return target.createPattern(tile, 'repeat') ?? inkOf(name, 0);
}

const swatch = ({ kind }: Chart, name: string, index: number): HTMLCanvasElement =>
  canvas(20, 12, (pen) => {
    const { width, height } = pen.canvas;
    if (kind === 'bars') {
      Object.assign(pen, { fillStyle: fillOf(pen, name) }).fillRect(0, 0, width, height);
      return;
    }
    Object.assign(pen, { strokeStyle: inkOf(name, index), lineWidth: 2 * devicePixelRatio }).setLineDash(dashOf(index));
    pen.moveTo(0, height / 2);
    pen.lineTo(width, height / 2);
    pen.stroke();
  });

const shown = ({ unit }: Chart, value: number | null | undefined): string =>
  value === null || value === undefined ? '–' : `${Number.isInteger(value) ? formatNumber(value) : value}${unit ?? ''}`;

/** Bars are stacked by drawing running totals, the tallest first. */
function layersOf({ kind, series }: Chart): { values: (number | null)[]; style: uPlot.Series }[] {
  if (kind === 'lines') {
    return series.map(({ name, values }, index) => {
      const stroke = inkOf(name, index);
      const points = { show: true, size: 6, fill: index === 0 ? stroke : colour('card') };
      return { values, style: { stroke, width: 2, dash: dashOf(index), spanGaps: true, points } };
    });
  }
  const paths = uPlot.paths.bars?.({ size: [0.7, 48] });
  return series
    .map(({ name, values }, index) => ({
      values: values.map((_, day) => series.slice(0, index + 1).reduce((sum, one) => sum + (one.values[day] ?? 0), 0)),
      style: { paths, width: 0, points: { show: false }, fill: ({ ctx }: uPlot) => fillOf(ctx, name) },
    }))
    .reverse();
}

function plot(host: HTMLElement, chart: Chart): uPlot {
  const { days, series, kind } = chart;
  const layers = layersOf(chart);
  const axis = { stroke: colour('faint'), font: '12px system-ui, sans-serif', ticks: { show: false } };
  const readings = series.map(() => h('b'));
  const date = h('b');
  const legend = series.map(({ name }, index) => h('span', {}, swatch(chart, name, index), name, readings[index]));
  const read = ({ cursor: { idx: day } }: uPlot): void => {
    const isOver = typeof day === 'number';
    date.textContent = isOver ? (days[day] ?? '') : '';
    for (const [index, reading] of readings.entries())
      reading.textContent = isOver ? shown(chart, series[index]?.values[day]) : '';
  };
  const drawn = new uPlot(
    {
      width: host.clientWidth,
      height: HEIGHT,
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
      scales: {
        x: { time: false, range: [-0.5, days.length - 0.5] },
        y: {
          range: (_, __, most) => [0, chart.unit === '%' ? Math.min(100, Math.max(5, most * 1.1)) : most * 1.1 || 1],
        },
      },
      axes: [
        {
          ...axis,
          size: 30,
          gap: 8,
          grid: { show: false },
          incrs: [1, 2, 4, 7, 14, 28],
          values: (_, at) => at.map((day) => days[day]?.slice(5) ?? ''),
        },
        {
          ...axis,
          size: chart.unit === ' kB' ? 62 : 48,
          space: 24,
          grid: { stroke: colour('rule'), width: 1 },
          ...(kind === 'bars' && {
            incrs: [1, 10, 100, 1e3, 1e4, 1e5].flatMap((power) => [power, 2 * power, 5 * power]),
          }),
          values: (_, at) => at.map((value) => shown(chart, value)),
        },
      ],
      series: [{}, ...layers.map(({ style }) => style)],
      hooks: { setCursor: [read] },
    },
    [days.map((_, day) => day), ...layers.map(({ values }) => values)],
    host,
  );
  host.append(h('div', { class: 'legend' }, legend, date));
  return drawn;
}

/** Draws the chart in its `data-chart`, and again when that, its width or the colour scheme changes. */
class ChartElement extends HTMLElement {
  static observedAttributes = ['data-chart'];
  #plot?: uPlot;
  readonly #sizes = new ResizeObserver(() => {
    if (this.clientWidth !== this.#plot?.width) requestAnimationFrame(this.#draw);
  });

  connectedCallback(): void {
    this.#sizes.observe(this);
    DARK.addEventListener('change', this.#draw);
  }

  disconnectedCallback(): void {
    this.#sizes.disconnect();
    DARK.removeEventListener('change', this.#draw);
    this.#plot?.destroy();
    this.#plot = undefined;
  }

  attributeChangedCallback(): void {
    if (this.#plot) this.#draw();
  }

  readonly #draw = (): void => {
    if (!this.isConnected) return;
    this.#plot?.destroy();
    this.replaceChildren();
    this.#plot = plot(this, JSON.parse(this.dataset.chart ?? '') as Chart);
  };
}
customElements.define('a7-chart', ChartElement);

/** A chart, with its figures as a table for whoever cannot see it or wants them exact. */
export function chartOf(whole: Chart): Child {
  const series = whole.series.filter(({ values }) => whole.kind === 'lines' || values.some(Boolean));
  const chart = { ...whole, series };
  const rows = chart.days.map((day, index) => [day, ...series.map(({ values }) => shown(chart, values[index]))]);
  return [
    note(chart.caption),
    h('a7-chart', {
      role: 'img',
      'aria-label': `${chart.title}. The figures follow.`,
      'data-chart': JSON.stringify(chart),
    }),
    h(
      'details',
      {},
      h('summary', {}, 'Figures'),
      table(chart.title, ['From', ...series.map(({ name }) => name)], rows.reverse(), 'counts figures'),
    ),
  ];
}

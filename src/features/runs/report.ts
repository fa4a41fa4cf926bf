import { LAUNCH_OUTCOMES, type LaunchOutcome, type FileWrite } from '../../model/launch.js';
import { groupBy } from '../../util/collections.js';
import { formatTime } from '../../util/time.js';
import { count, formatNumber, listSome } from '../../util/words.js';
import { section, type Block, type Item, type Text } from '../../report/blocks.js';
import type { LaunchReport, Runs, Sources, Totals } from './totals.js';

const LATEST = 20;
const NO_ROLE = '(no role)';

const OUTCOME_WORDS: Record<LaunchOutcome, string> = {
  changed: 'changed files',
  'passed-along': 'only passed work along',
  nothing: 'changed nothing',
  waited: 'only waited',
  error: 'stopped on an error',
  unknown: 'had an unknown effect',
  running: 'still running',
};

const CHANGE_WORDS: Record<FileWrite['kind'], string> = {
  created: 'created',
  written: 'wrote',
  fields: 'set the status or fields of',
  body: 'edited',
  edited: 'edited',
  moved: 'moved',
  removed: 'removed',
};

const launchesOf = (many: number): string => count(many, 'launch', 'launches');
const faint = (text: string): Block => ({ paragraph: { text, tone: 'faint' } });

function money(amount: number | null, isWhole = true): string {
  if (amount === null) return '-';
  const [units = '', cents = ''] = amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2).split('.');
  return `${formatNumber(Number(units))}.${cents}${isWhole ? '' : '+'}`;
}

function duration(hours: number): string {
  const seconds = Math.round(hours * 3600);
  if (seconds < 120) return `${seconds} s`;
  return hours < 2 ? `${Math.round(seconds / 60)} min` : `${hours.toFixed(1)} h`;
}

const outcomesOf = ({ outcomes }: Totals): string =>
  LAUNCH_OUTCOMES.filter((outcome) => outcomes[outcome] > 0)
    .sort((a, b) => outcomes[b] - outcomes[a])
    .map((outcome) => `${formatNumber(outcomes[outcome])} ${OUTCOME_WORDS[outcome]}`)
    .join(', ');

function activityOf({ changes, otherChanges, outcome, error, endedWaiting }: LaunchReport): string {
  const byVerb = groupBy(changes, ({ kind }) => CHANGE_WORDS[kind]);
  const listed = Array.from(
    byVerb,
    ([verb, all]) => `${verb} ${listSome([...new Set(all.map(({ path }) => path))], 2)}`,
  );
  if (otherChanges > 0) listed.push(`${count(otherChanges, 'write')} elsewhere`);
  return [
    ...(outcome === 'error' || (outcome === 'changed' && listed.length > 0) ? [] : [OUTCOME_WORDS[outcome]]),
    ...listed,
    ...(error === null ? [] : [`stopped on ${error}`]),
    ...(endedWaiting && outcome !== 'waited' ? ['ended on talk of waiting'] : []),
  ].join('; ');
}

function advice({ roles }: Runs): Item[] {
  return roles.flatMap(({ role, launches, scriptable, scriptableCost, fullyPriced, outcomes }) => {
    const lead = (many: number): string => `${role ?? NO_ROLE}: ${formatNumber(many)} of ${launchesOf(launches)}`;
    const price = scriptableCost ? `, at a cost of ${money(scriptableCost, fullyPriced)}` : '';
    return [
      ...(scriptable > 0 ? [`${lead(scriptable)} changed nothing or only passed work along${price}.`] : []),
      ...(outcomes.waited > 0 ? [`${lead(outcomes.waited)} only waited.`] : []),
    ].map((text) => ({ text }));
  });
}

function spending({ roles, team, unpriced }: Runs): Block[] {
  const row = (name: Text, { tokens, cost, costPerHour, fullyPriced }: Totals): Text[] => [
    name,
    ...[tokens.input, tokens.cacheWrite, tokens.cacheRead, tokens.output].map(formatNumber),
    ...[cost, costPerHour].map((amount) => money(amount, fullyPriced)),
  ];
  const lacking = unpriced.map(({ model, kinds }) =>
    kinds.includes('input') || kinds.includes('output') ? model : `${model} (${kinds.join(', ')})`,
  );
  return [
    ...section('Tokens and cost', {
      columns: ['Role', 'Input', 'Cache write', 'Cache read', 'Output', 'Cost', 'Per team hour'],
      rows: [...roles.map((one) => row(one.role ?? NO_ROLE, one)), row({ text: 'Team', tone: 'strong' }, team)],
    }),
    ...(lacking.length > 0
      ? [faint(`No price for ${listSome(lacking, 10)}, so the costs are too low. Set logs.prices in a7sus4.yaml.`)]
      : []),
  ];
}

function notes({ transcripts, otherProjects, older, unknownLines, malformedLines, unreadable }: Sources): Block[] {
  const skipped = [
    otherProjects > 0 && `${count(otherProjects, 'transcript')} of other projects`,
    older > 0 && count(older, 'older transcript'),
    unknownLines > 0 && `${count(unknownLines, 'line')} of unknown type`,
    malformedLines > 0 && count(malformedLines, 'malformed line'),
  ].filter(Boolean);
  return [
    ...section('Not read', { list: unreadable.map(({ path, cause }) => ({ text: `${path}: ${cause}` })) }),
    faint(`Read ${count(transcripts, 'transcript')}.${skipped.length > 0 ? ` Skipped ${skipped.join(', ')}.` : ''}`),
  ];
}

/** What the team's launches did in a period. With `all` it lists each, and otherwise the latest. */
export function runsReport(runs: Runs, { all = false }: { all?: boolean } = {}): Block[] {
  const { team, roles, errors, launches, sources } = runs;
  const period = `from ${formatTime(runs.since)} to ${formatTime(runs.until)}`;
  if (launches.length === 0) {
    const hints = [
      sources.otherProjects > 0 && "If the agents see the team's root under another path, add that to logs.roots.",
      sources.transcripts + sources.older > 0 && 'For a longer period, use --since.',
    ].filter(Boolean);
    return [{ paragraph: [`No launches ${period}.`, ...hints].join(' ') }, ...notes(sources)];
  }
  const shown = all ? launches : launches.slice(-LATEST);
  return [
    { heading: `${launchesOf(team.launches)} ${period}`, level: 1 },
    { paragraph: `The team ran for ${duration(team.hours)}: ${outcomesOf(team)}.` },
    ...section('Work that a script could do', { list: advice(runs) }),
    ...section('Roles', {
      columns: ['Role', 'Launches', 'Ran for', 'What they did'],
      rows: roles.map((one) => [one.role ?? NO_ROLE, formatNumber(one.launches), duration(one.hours), outcomesOf(one)]),
    }),
    ...(roles.some(({ role }) => role === null)
      ? [faint('A launch outside agent-<name>/ has no role until logs.roles in a7sus4.yaml gives it one.')]
      : []),
    ...spending(runs),
    ...section('Errors', {
      columns: ['Code', 'CLI', 'Times', 'Retry', 'Roles', 'Last'],
      rows: errors.map(({ code, cli, count: times, retryable, roles: names, lastAt }) => [
        code,
        cli,
        formatNumber(times),
        retryable ? 'yes' : { text: 'no', tone: 'bad' },
        listSome(names.map((name) => name ?? NO_ROLE)),
        formatTime(lastAt),
      ]),
    }),
    ...section(shown.length < launches.length ? `The latest ${LATEST} launches (--all lists every one)` : 'Launches', {
      columns: ['Started (UTC)', 'Role', 'Unit', 'Calls', 'What it did'],
      rows: shown.map((one) => [
        formatTime(one.startedAt).slice(5, 16),
        one.role ?? NO_ROLE,
        one.unit ?? '',
        formatNumber(one.calls),
        activityOf(one),
      ]),
    }),
    ...notes(sources),
  ];
}

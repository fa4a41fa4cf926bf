import { needsFixNow } from '../model/finding.js';
import { countPasses } from '../model/pass-basis.js';
import { isFailedByPerson, problemsOf, unacknowledged, type Problem } from '../model/problem.js';
import type { Assessment, Evidence, Finding, Report } from '../model/report.js';
import { FAIL, outcomeOf } from '../model/verdict.js';
import { isShared } from '../rules/traits.js';
import { groupBy } from '../util/collections.js';
import { count } from '../util/words.js';
import { sanitize, textOf } from './blocks.js';
import { sharedLine } from './entries.js';
import { blockers, isFlaw } from './exit-code.js';
import { passesText } from './pass-basis.js';
import { tallyText } from './summary.js';
import { decisionText } from './unit-page.js';

const LEVELS = ['error', 'warning', 'notice'] as const;
type Level = (typeof LEVELS)[number];

// The runner obeys any line that starts with `::`, so audited text never gets a line of its own.
const data = (text: string): string => sanitize(text).replaceAll('%', '%25');
const property = (text: string): string => data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');

/** A file that is not there cannot be annotated, so the line of the brief that asked for it is. */
function placeOf({ brief, deliverables, signals, work }: Assessment, { evidence }: Finding): Evidence {
  const present = new Set([
    brief,
    ...deliverables.flatMap(({ path, foundAt, bytes }) => (bytes === undefined ? [] : [foundAt ?? path])),
    ...signals.flatMap(({ path, seen }) => (seen && path ? [path] : [])),
  ]);
  return (
    evidence.find(({ path, line }) => present.has(path) || (line !== undefined && work?.files.includes(path))) ?? {
      path: brief,
      line: deliverables.find(({ path }) => path === evidence[0]?.path)?.line,
    }
  );
}

function levelOf({ unit }: Problem, finding: Finding, strict: boolean): Level {
  if (unit ? blockers(unit, strict).includes(finding) : needsFixNow(finding)) return 'error';
  return isFlaw(finding) || finding.action === 'team-review' ? 'warning' : 'notice';
}

function command(level: Level, { unit, subject }: Problem, finding: Finding, prefix: string): string {
  const at = unit ? placeOf(unit, finding) : finding.evidence[0];
  const properties = [
    ...(at ? [`file=${property(prefix + at.path)}`] : []),
    ...(at?.line === undefined ? [] : [`line=${at.line}`]),
    `title=${property(`${subject}: ${finding.code}`)}`,
  ];
  const output =
    finding.output
      ?.split('\n')
      .map((line) => `%0A| ${data(line)}`)
      .join('') ?? '';
  // The log shows only the message, so it names the unit too.
  return `::${level} ${properties.join(',')}::${data(`${subject}: ${finding.message}`)}%0ATo do: ${data(finding.recommendation)}${output}`;
}

const overrideCommand = ({ id, brief, decision }: Assessment, prefix: string): string =>
  `::error file=${property(prefix + brief)},title=${property(`${id}: ${FAIL}`)}::${data(`${id}: ${decision ? decisionText(decision) : ''}`)}`;

/** GitHub Actions workflow commands, errors first. `prefix` leads from the checkout to the team's root. */
export function toAnnotations(report: Report, { strict = false, prefix = '' } = {}): string {
  const { units } = report;
  const problems = unacknowledged(problemsOf(report));
  const shared = groupBy(problems.filter(isShared), ({ code }) => code);
  const own = problems.filter((problem) => !isShared(problem));
  const commandsAt = (level: Level): string[] =>
    own.flatMap((problem) =>
      problem.findings
        .filter((finding) => levelOf(problem, finding, strict) === level)
        .map((finding) => command(level, problem, finding, prefix)),
    );
  const tally = new Map(Array.from(groupBy(units, outcomeOf), ([outcome, same]) => [outcome, same.length]));
  const passes = passesText(countPasses(units)).map(textOf).join('');
  return [
    ...units.flatMap((unit) =>
      unit.gate?.refused && blockers(unit, strict).length === 0
        ? `::error file=${property(prefix + unit.brief)}::${data(`${unit.id}: ${unit.gate.reasons.join(' ')}`)}`
        : [],
    ),
    ...units.filter((unit) => !unit.gate && isFailedByPerson(unit)).map((unit) => overrideCommand(unit, prefix)),
    ...LEVELS.flatMap(commandsAt),
    ...Array.from(shared, ([code, same]) => `::notice title=${code}::${data(sharedLine(same))}`),
    ...(passes ? [passes] : []),
    `${count(units.length, 'unit')}${units.length > 0 ? ': ' : ''}${tallyText(tally).map(textOf).join('')}.\n`,
  ].join('\n');
}

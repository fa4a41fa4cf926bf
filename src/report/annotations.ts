import { needsFixNow } from '../model/finding.js';
import type { Assessment, Evidence, Finding, Report } from '../model/report.js';
import { outcomeOf } from '../model/verdict.js';
import { isShared } from '../rules/traits.js';
import { groupBy } from '../util/collections.js';
import { count } from '../util/words.js';
import { sanitize, textOf } from './blocks.js';
import { sharedLine } from './entries.js';
import { blockers, isFlaw } from './exit-code.js';
import { tallyText } from './summary.js';

const LEVELS = ['error', 'warning', 'notice'] as const;
type Level = (typeof LEVELS)[number];

interface Annotation {
  level: Level;
  label: string;
  finding: Finding;
  at?: Evidence;
}

// The runner obeys any line that starts with `::`, so audited text never gets a line of its own.
const data = (text: string): string => sanitize(text).replaceAll('%', '%25');
const property = (text: string): string => data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');

const levelOf = (finding: Finding, blocks: boolean): Level =>
  blocks ? 'error' : isFlaw(finding) || finding.action === 'team-review' ? 'warning' : 'notice';

/** A file that is not there cannot be annotated, so the line of the brief that asked for it is. */
function placeOf({ brief, deliverables, signals }: Assessment, { evidence }: Finding): Evidence {
  const present = new Set([
    brief,
    ...deliverables.flatMap(({ path, foundAt, bytes }) => (bytes === undefined ? [] : [foundAt ?? path])),
    ...signals.flatMap(({ path, seen }) => (seen && path ? [path] : [])),
  ]);
  return (
    evidence.find(({ path }) => present.has(path)) ?? {
      path: brief,
      line: deliverables.find(({ path }) => path === evidence[0]?.path)?.line,
    }
  );
}

function command({ level, label, finding, at }: Annotation, prefix: string): string {
  const properties = [
    ...(at ? [`file=${property(prefix + at.path)}`] : []),
    ...(at?.line === undefined ? [] : [`line=${at.line}`]),
    `title=${property(`${label}: ${finding.code}`)}`,
  ];
  // The log shows only the message, so it names the unit too.
  return `::${level} ${properties.join(',')}::${data(`${label}: ${finding.message}`)}%0ATo do: ${data(finding.recommendation)}`;
}

/** GitHub Actions workflow commands, errors first. `prefix` leads from the checkout to the team's root. */
export function toAnnotations({ units, findings }: Report, { strict = false, prefix = '' } = {}): string {
  const all = [
    ...units.flatMap((unit) => {
      const blocking = blockers(unit, strict);
      return unit.findings.map((finding): Annotation => {
        const level = levelOf(finding, blocking.includes(finding));
        return { level, label: unit.id, finding, at: placeOf(unit, finding) };
      });
    }),
    ...findings.map((finding): Annotation => {
      const level = levelOf(finding, needsFixNow(finding));
      return { level, label: finding.subject ?? 'team', finding, at: finding.evidence[0] };
    }),
  ].filter(({ finding }) => !finding.acknowledged);

  const own = all.filter(({ finding }) => !isShared(finding));
  const shared = groupBy(
    all
      .filter(({ finding }) => isShared(finding))
      .map(({ label, finding }) => ({ label, findings: [finding] as [Finding] })),
    ({ findings: [{ code }] }) => code,
  );
  const tally = new Map(Array.from(groupBy(units, outcomeOf), ([outcome, same]) => [outcome, same.length]));
  return [
    ...LEVELS.flatMap((level) => own.filter((one) => one.level === level).map((one) => command(one, prefix))),
    ...Array.from(shared, ([code, cases]) => `::notice title=${code}::${data(sharedLine(cases))}`),
    `${count(units.length, 'unit')}${units.length > 0 ? ': ' : ''}${tallyText(tally).map(textOf).join('')}.\n`,
  ].join('\n');
}

import { needsFixNow } from '../model/finding.js';
import { groupBy } from '../util/collections.js';
import { isFailedByPerson } from '../model/problem.js';
import type { Assessment, Finding, Report } from '../model/report.js';
import { outcomeOf } from '../model/verdict.js';
import { sanitize } from './blocks.js';
import { blockers } from './exit-code.js';
import { basisText } from './pass-basis.js';
import { decisionText } from './unit-page.js';

interface TestCase {
  name: string;
  file?: string;
  result?: { tag: 'failure' | 'skipped'; type: string; message: string };
  lines: string[];
}

/** XML cannot hold these even as references. */
const NOT_XML = /[\ufffe\uffff]|\p{Surrogate}/gu;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' };

const escape = (text: string): string =>
  sanitize(text)
    .replace(NOT_XML, '\ufffd')
    .replace(/[&<>"']/g, (char) => ENTITIES[char] ?? char)
    // Jenkins and GitLab take this for an order to publish a file.
    .replace(/\[\[(?=ATTACHMENT\|)/g, '[ [');

const attributes = (values: Record<string, string | number | undefined>): string =>
  Object.entries(values)
    .map(([name, value]) => (value === undefined ? '' : ` ${name}="${escape(String(value))}"`))
    .join('');

const linesOf = ({ code, message, evidence, recommendation, acknowledged, output }: Finding): string[] => [
  `${code}${acknowledged ? ' (acknowledged)' : ''}: ${message}`,
  ...evidence.map(({ path, line, expected, observed }) =>
    [
      `  Evidence: ${path}${line === undefined ? '' : `:${line}`}`,
      ...(expected === undefined ? [] : [`expected ${expected}`]),
      ...(observed === undefined ? [] : [`observed ${observed}`]),
    ].join('; '),
  ),
  `  To do: ${recommendation}`,
  ...(output?.split('\n').map((line) => `  | ${line}`) ?? []),
];

function unitCase(unit: Assessment, strict: boolean, prefix: string): TestCase {
  const [reason] = unit.gate?.reasons ?? [];
  const blocker = blockers(unit, strict)[0] ?? (reason && { code: 'refused', message: reason });
  const type = outcomeOf(unit);
  const skipped =
    unit.verdict === null ? { tag: 'skipped' as const, type, message: `${type}: ${unit.reason}` } : undefined;
  const decision = unit.decision && decisionText(unit.decision);
  const overridden =
    decision && isFailedByPerson(unit) ? { tag: 'failure' as const, type, message: decision } : undefined;
  const basis = basisText(unit);
  return {
    name: unit.id,
    file: prefix + unit.brief,
    result: blocker ? { tag: 'failure', type: blocker.code, message: blocker.message } : (overridden ?? skipped),
    lines: [
      `${type}${unit.agent === null ? '' : ` (${unit.agent})`}${basis === undefined ? '' : `, ${basis}`}`,
      ...(decision ? [decision] : []),
      ...unit.findings.flatMap(linesOf),
    ],
  };
}

const teamCase = (finding: Finding): TestCase => ({
  name: `${finding.code} ${finding.subject ?? ''}`.trim(),
  result: needsFixNow(finding) ? { tag: 'failure', type: finding.code, message: finding.message } : undefined,
  lines: linesOf(finding),
});

const counts = (cases: readonly TestCase[]): Record<string, number> => ({
  tests: cases.length,
  failures: cases.filter(({ result }) => result?.tag === 'failure').length,
  errors: 0,
  skipped: cases.filter(({ result }) => result?.tag === 'skipped').length,
});

function suite(name: string, cases: readonly TestCase[]): string[] {
  // GitLab drops all but the first of the cases that share a name.
  const times = new Map<string, number>();
  const elements = cases.flatMap(({ name: own, file, result, lines }) => {
    const nth = (times.get(escape(own)) ?? 0) + 1;
    times.set(escape(own), nth);
    const text = lines.map(escape).join('\n');
    return [
      `    <testcase${attributes({ classname: name, name: nth > 1 ? `${own} (${nth})` : own, file, time: 0 })}>`,
      ...(result?.tag === 'skipped' ? [`      <skipped${attributes({ message: result.message })}/>`] : []),
      result?.tag === 'failure'
        ? `      <failure${attributes({ type: result.type, message: result.message })}>${text}</failure>`
        : `      <system-out>${text}</system-out>`,
      '    </testcase>',
    ];
  });
  return [`  <testsuite${attributes({ name, ...counts(cases), time: 0 })}>`, ...elements, '  </testsuite>'];
}

/** A suite for each layout and a case for each unit. `prefix` leads from the checkout to the team's root. */
export function toJunit(report: Report, { strict = false, prefix = '' } = {}): string {
  const byLayout = groupBy(report.units, ({ layout }) => layout);
  const suites = [...new Set([...report.layouts, ...byLayout.keys()])].map((layout): [string, TestCase[]] => [
    `a7sus4.${layout}`,
    (byLayout.get(layout) ?? []).map((unit) => unitCase(unit, strict, prefix)),
  ]);
  if (report.findings.length > 0) suites.push(['a7sus4', report.findings.map(teamCase)]);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: 'a7sus4', ...counts(suites.flatMap(([, cases]) => cases)) })}>`,
    ...suites.flatMap(([name, cases]) => suite(name, cases)),
    '</testsuites>\n',
  ].join('\n');
}

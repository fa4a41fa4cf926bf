import type { StatementReport } from '../../model/report.js';
import { formatTime } from '../../util/time.js';
import { checksThat, exitText } from '../checks.js';
import type { UnitFacts } from '../facts.js';
import { missingWork } from '../missing-work.js';
import { defineRule, type FindingText } from '../rule.js';

const SAID: Record<StatementReport['kind'], (text: string) => string> = {
  created: (text) => `${text} was created`,
  changed: (text) => `${text} was changed`,
  deleted: (text) => `${text} was deleted`,
  name: (text) => `${text} was added`,
  commit: (text) => `the work is in commit ${text}`,
  tests: () => 'the tests pass',
};
const MOST = 10;
const LAST_RUN = 'the last test run';
const CHECKED = 'the checked tests';

function againstGit({ unit, evidence }: UnitFacts['claim']): FindingText[] {
  const git = evidence.work?.git;
  const unsupported = git?.tied ? git.statements.filter(({ result }) => result === 'not-found') : [];
  return unsupported.slice(0, MOST).map(({ kind, text, path, line, observed }) => ({
    subject: text,
    message: `The claim says that ${SAID[kind](text)}, and git does not show it: ${observed}.`,
    recommendation: `Ask ${unit.agent ?? 'the agent'} to do that part, or to correct the claim.`,
    evidence: [{ path, line, expected: SAID[kind](text), observed }],
  }));
}

function againstTranscript(facts: UnitFacts['claim']): FindingText[] {
  const { unit, evidence } = facts;
  const { statement, failed } = evidence.testRun ?? {};
  // Tests that pass when checked bear the claim out, whatever went wrong where the agent ran them.
  const isBorneOut = checksThat(facts, 'passed').some(({ name }) => evidence.checks?.saidToPass?.names.includes(name));
  if (!statement || !failed || isBorneOut) return [];
  const { runner = failed.runner, count } = statement;
  // "All 4 tests pass" may be true of four of them.
  const mayBeOthers = runner !== failed.runner || (count !== undefined && count <= (failed.passed ?? Infinity));
  if (mayBeOthers) return [];
  return [
    {
      subject: LAST_RUN,
      message: `The claim says that tests pass, but the last run of \`${runner}\` failed, at ${formatTime(failed.at)}, and the transcript shows no change to the code after it.`,
      recommendation: `Ask ${unit.agent ?? 'the agent'} to make the tests pass and run them again, or to correct the claim.`,
      evidence: [
        { path: statement.path, line: statement.line, expected: 'tests pass' },
        { path: failed.path, line: failed.line, observed: `${runner} failed` },
      ],
    },
  ];
}

function againstChecks(facts: UnitFacts['claim']): FindingText[] {
  const { saidToPass: said } = facts.evidence.checks ?? {};
  const failing = checksThat(facts, 'already-failing').find(({ name }) => said?.names.includes(name));
  if (!said || !failing) return [];
  return [
    {
      subject: CHECKED,
      message: `The claim says that tests pass, but the check "${failing.name}" (${failing.command}) fails on its work, as it did before.`,
      recommendation: `Ask ${facts.unit.agent ?? 'the agent'} to make the tests pass, or to correct the claim.`,
      evidence: [{ path: said.path, line: said.line, expected: 'tests pass', observed: exitText(failing.exit) }],
      output: failing.output,
    },
  ];
}

export default defineRule({
  code: 'claim-unsupported',
  effect: 'deviation',
  cause: 'execution',
  channel: 'work-log',
  summary: 'There is work, but something that the claim says of it is not so.',
  proposal: 'Have agents write their summaries from `git diff`, and not from memory.',
  notes:
    'It covers a file said to be changed, a name said to be added, a commit that does not exist while the work is uncommitted, and tests said to pass that fail when [checked](checks.md), or whose [last run in the transcript](../guides/hooks.md#tests-that-are-said-to-pass) failed.',
  isAboutWork: true,
  restsOnAbsence: true,
  sourceOf: ({ subject }) => (subject === LAST_RUN ? 'testRun' : subject === CHECKED ? 'checks' : undefined),
  check: {
    claim: (facts) =>
      missingWork(facts) ? [] : [...againstGit(facts), ...againstTranscript(facts), ...againstChecks(facts)],
  },
});

import { withValues, type FileRule, type Layout } from '../../layouts/layout.js';
import { shellLine } from '../../util/shell-quote.js';
import type { Invocation } from '../../workspace/invocation.js';

/** Where a layout keeps some of its files, as a path to fill in. Nothing, if it allows several places. */
function pathOf({ rules, filled }: Layout, fits: (rule: FileRule) => boolean): string | undefined {
  const [pattern, ...others] = rules.filter(fits).flatMap(({ path }) => path);
  const path = withValues(pattern ?? '*', filled).replaceAll('**/', '');
  return others.length > 0 || /[{*]|\.\.\./.test(path) ? undefined : `\`${path}\``;
}

/** The done record, if it is the claim and is JSON. */
function jsonRecordOf(layout: Layout): string | undefined {
  const path = layout.claim[0] === 'record' ? pathOf(layout, ({ role }) => role === 'record') : undefined;
  return path?.endsWith('.json`') ? path : undefined;
}

/** What an agent does to claim a unit. */
function claimSteps(layout: Layout): string {
  const { signals, claim } = layout;
  const record = jsonRecordOf(layout);
  return [
    signals.includes('outbox') &&
      `write your reply to ${pathOf(layout, ({ role }) => role === 'reply') ?? 'its usual file'}`,
    signals.includes('archive') &&
      `move the brief to ${pathOf(layout, ({ archived }) => archived === true) ?? 'the finished ones'}`,
    claim[0] === 'record' && (record ? `write \`{"status": "done"}\` to ${record}` : 'write its summary file'),
    claim[0] === 'status' && 'mark it as done in the tracker',
  ]
    .filter(Boolean)
    .join(', then ');
}

/** Markdown for a team's CLAUDE.md or AGENTS.md. `flags` are those that every command needs. */
export function agentInstructions(
  layouts: readonly Layout[],
  { argv }: Invocation,
  flags: readonly string[],
): string[] {
  const record = layouts.map(jsonRecordOf).find(Boolean);
  const program = shellLine(argv);
  return [
    '## Finishing a task',
    '',
    `- Before you claim a task, check yourself: run \`${shellLine(['a7sus4', 'gate', 'ID', ...flags])}\`, and fix what it reports.`,
    ...(program === 'a7sus4' ? [] : [`  If \`a7sus4\` is not found, it is \`${program}\`, from the root.`]),
    ...[...new Set(layouts.map(claimSteps))].filter(Boolean).map((steps) => `- To claim it, ${steps}.`),
    '- Say only what you changed and ran. A claim is checked against the files, git and the tests.',
    '- If you are not finished, do not claim it. Say "Not finished", and what is left. That is always accepted.',
    ...(record ? [`  To give it up, write \`{"status": "blocked", "reason": "..."}\` to ${record}.`] : []),
  ];
}

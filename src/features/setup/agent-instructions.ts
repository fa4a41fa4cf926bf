import { withValues, type FileRule, type Layout } from '../../layouts/layout.js';
import { shellLine } from '../../util/shell-quote.js';
import type { Invocation } from '../../workspace/invocation.js';

/** A layout's first pattern for some of its files, as a path to fill in. */
function pathOf({ rules, filled }: Layout, fits: (rule: FileRule) => boolean): string | undefined {
  const pattern = rules.find(fits)?.path[0];
  const path = pattern && withValues(pattern, filled).replace(/\{([^,{}]*),[^{}]*\}/g, '$1');
  return path?.replaceAll('**/', '');
}

const isJson = (path = ''): boolean => path.endsWith('.json');
const recordOf = (layout: Layout): string | undefined =>
  layout.claim[0] === 'record' ? pathOf(layout, ({ role }) => role === 'record') : undefined;

/** What an agent does to claim a unit, the claim itself last. */
function claimSteps(layout: Layout): string {
  const { signals, claim } = layout;
  const reply = signals.includes('outbox') ? pathOf(layout, ({ role }) => role === 'reply') : undefined;
  const archive = signals.includes('archive') ? pathOf(layout, ({ archived }) => archived === true) : undefined;
  const record = recordOf(layout);
  return [
    reply && `write your reply to \`${reply}\``,
    archive && `move the brief to \`${archive}\``,
    record && (isJson(record) ? `write \`{"status": "done"}\` to \`${record}\`` : `write \`${record}\``),
    claim[0] === 'status' && `mark it as done in \`${pathOf(layout, ({ role }) => role === 'brief') ?? ''}\``,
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
  const record = layouts.map(recordOf).find(isJson);
  const program = shellLine(argv);
  return [
    '## Finishing a task',
    '',
    `- Before you claim a task, check yourself: run \`${shellLine(['a7sus4', 'gate', 'ID', ...flags])}\`, and fix what it reports.`,
    ...(program === 'a7sus4' ? [] : [`  If \`a7sus4\` is not found, it is \`${program}\`, from the root.`]),
    ...[...new Set(layouts.map(claimSteps))].filter(Boolean).map((steps) => `- To claim it, ${steps}.`),
    '- Say only what you changed and ran. A claim is checked against the files, git and the tests.',
    '- If you are not finished, do not claim it. Say "Not finished", and what is left. That is always accepted.',
    ...(record ? [`  To give it up, write \`{"status": "blocked", "reason": "..."}\` to \`${record}\`.`] : []),
  ];
}

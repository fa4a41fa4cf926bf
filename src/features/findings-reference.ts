import { ACTION_OF } from '../model/finding.js';
import { TEAM_RULES, UNIT_RULES } from '../rules/registry.js';
import type { Rule } from '../rules/rule.js';

const row = ({ code, summary, notes, effect, cause, channel }: Rule): string =>
  `| \`${code}\` | ${[summary, notes].join(' ').trim()} | ${effect} | ${cause} | ${channel} (${ACTION_OF[channel]}) |`;

const table = (rules: readonly Rule[]): string =>
  ['| Code | When | Effect | Cause | Channel (action) |', '| --- | --- | --- | --- | --- |', ...rules.map(row)].join(
    '\n',
  );

/** The text of docs/reference/findings.md. */
export const findingsReference = (): string => `<!-- Generated from src/rules by scripts/generate.js. -->

# Findings

A finding is one classified observation. It has a \`code\`, a \`message\`, a \`recommendation\` and \`evidence\` (a path, what was expected and what was observed).

Its **cause** says whose problem it is: the agent's (\`execution\`), the brief's (\`spec\`), the division of the work (\`boundary\`), a pattern across units (\`systemic\`), or the tools (\`infrastructure\`). Its **channel** says where it goes, and fixes its action. Its **effect** is the verdict that it leads to; \`state\` means that it explains a state instead.

## On a unit

${table(UNIT_RULES)}

## On the team

These are in a report's top-level \`findings\`, each with a \`subject\`.

${table(TEAM_RULES)}
`;

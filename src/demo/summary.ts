import { needsFixNow } from '../model/finding.js';
import { outcomeOf } from '../model/verdict.js';
import { outcomeText, section, type Block, type Item } from '../report/blocks.js';
import { shortPath } from '../workspace/paths.js';
import type { RoundResults } from './lead.js';

function itemOf({ unit, says = '', refusals: [first] }: RoundResults['units'][number]): Item {
  const { mode } = unit.preflight;
  const refusal = mode === 'live-monitor' ? '' : `, refused at preflight (${mode})`;
  return {
    text: [`${unit.id}: `, outcomeText(outcomeOf(unit)), refusal],
    details: [
      { text: `${unit.agent ?? ''}: ${unit.title ?? ''}`, tone: 'faint' },
      ...(first
        ? [
            `It said "${says}" The gate refused that: ${first.reasons.join(' ')}`,
            `The agent was told, and fixed it. ${unit.reason}`,
          ]
        : [unit.findings[0]?.message ?? unit.reason]),
    ],
  };
}

/** The outcome of each unit of a round, and the reports to read first. */
export function roundSummary({ units, teamStatus, index, review }: RoundResults, cwd: string): Block[] {
  const toOpen = (file: string, why: string): Item => ({
    text: [{ code: shortPath(cwd, file) }, { text: `  ${why}`, tone: 'faint' }],
  });
  const urgent = units.filter(({ unit }) => unit.findings.some(needsFixNow));
  return [
    ...section('What the auditor recorded', { list: units.map(itemOf) }),
    ...section('Reports to open', {
      list: [
        toOpen(teamStatus, 'what to fix now'),
        ...urgent.map(({ unit, page }) => toOpen(page, `the evidence for ${outcomeOf(unit)}`)),
        toOpen(index, 'every unit'),
        toOpen(review, "the team review, with each agent's record"),
      ],
    }),
  ];
}

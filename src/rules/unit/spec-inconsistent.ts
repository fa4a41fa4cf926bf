import { isImpossible, tightest, type Remark } from '../../model/requirements.js';
import type { Deliverable } from '../../model/unit.js';
import { count, fold, formatNumber, listSome, truncate } from '../../util/words.js';
import type { UnitFacts } from '../facts.js';
import { defineRule } from '../rule.js';

function contradictions({ path, shape }: Deliverable): Remark[] {
  const { sections, sectionCount } = shape;
  const remarks: Remark[] = tightest(shape)
    .filter(isImpossible)
    .map(({ unit, min = 0, max = 0, line }) => ({
      line,
      message: `The brief wants at least ${formatNumber(min)} and at most ${formatNumber(max)} ${unit} in ${path}, so neither bound was applied.`,
    }));
  if (sectionCount && sections.length > 0 && sections.length !== sectionCount.count) {
    const message = `The brief asks for ${count(sectionCount.count, 'section')} in ${path} and lists ${sections.length}; the list was applied.`;
    remarks.push({ message, line: sectionCount.line });
  }
  return remarks;
}

function unknownChecks({ unit: { verify = [] }, settings }: UnitFacts['brief']): Remark[] {
  const names = Object.keys(settings.verify ?? {});
  const known = names.length > 0 ? `the checks are ${listSome(names, 10)}` : 'none is configured';
  return verify
    .filter((written) => !names.some((name) => fold(name) === fold(written)))
    .map((written) => ({
      message: `The brief's verify names "${truncate(written, 80)}", which is no check and was not run: ${known}.`,
    }));
}

export default defineRule({
  code: 'spec-inconsistent',
  effect: 'anomaly',
  cause: 'spec',
  channel: 'wiki',
  summary: 'The brief contradicts itself, or gives a value that means nothing.',
  proposal:
    'Run the `preflight` command on each brief before it is sent, and list sections without also counting them.',
  check: {
    brief(facts) {
      const { deliverables, replySpec, invalidValues, brief } = facts.unit;
      const asked = new Set([...deliverables, ...(replySpec ? [replySpec] : [])]);
      return [...invalidValues, ...unknownChecks(facts), ...[...asked].flatMap(contradictions)]
        .slice(0, 20)
        .map(({ message, line }) => ({
          message,
          recommendation: 'Fix the brief, or the template that it came from. The agent is not at fault.',
          evidence: [{ path: brief.path, line }],
        }));
    },
  },
});

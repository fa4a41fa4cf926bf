import type { Evidence } from '../../model/report.js';
import { withLine } from '../../model/requirements.js';
import { count, listSome } from '../../util/words.js';
import { defineRule, type FindingText } from '../rule.js';

export default defineRule({
  code: 'section-missing',
  effect: 'deviation',
  cause: 'execution',
  channel: 'work-log',
  summary: 'A section that the brief requires is absent or has no body.',
  proposal: 'Put the required headings into a template that the agent fills in.',
  check: {
    soundFile({ deliverable: { path: subject, shape }, path, missingSections, sectionsFound }) {
      const { sections, sectionCount } = shape;
      const found = (message: string, evidence: Evidence[]): FindingText[] => [
        { subject, message, recommendation: 'Ask the agent to write what is missing.', evidence },
      ];
      if (missingSections.length > 0) {
        const names = missingSections.map(
          ({ name, problem }) => `"${name}"${problem === 'empty' ? ' (a heading with no body)' : ''}`,
        );
        return found(
          `${path} lacks ${withLine(count(names.length, 'required section'), sections[0]?.line)}: ${listSome(names, 8)}.`,
          missingSections.map(({ name, problem }) => ({ path, expected: `section "${name}"`, observed: problem })),
        );
      }
      if (sectionsFound === undefined || !sectionCount || sectionsFound >= sectionCount.count) return [];
      const [expected, observed] = [count(sectionCount.count, 'section'), count(sectionsFound, 'section')];
      return found(`${path} has ${observed}; the brief asks for ${withLine(expected, sectionCount.line)}.`, [
        { path, expected, observed },
      ]);
    },
  },
});

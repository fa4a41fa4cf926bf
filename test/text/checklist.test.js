import { expect, it } from 'vitest';
import { readChecklist, readTaskLines } from '../../src/text/checklist.js';

const WHERE = { headings: ['Acceptance Criteria'], markers: ['AC:BEGIN', 'AC:END'] };
const marked = (boxes) => `<!-- AC:BEGIN -->\n${boxes}\n<!-- AC:END -->\n`;

it('gives each box its state and line, without its number', () => {
  expect(readChecklist(marked('- [x] #1 Reads\n- [ ] #2 Writes'), 5, WHERE)).toEqual([
    { text: 'Reads', done: true, line: 6 },
    { text: 'Writes', done: false, line: 7 },
  ]);
});

it.each([
  `## Acceptance Criteria\n- [ ] no\n${marked('- [ ] yes')}- [ ] no`,
  `\`\`\`\n${marked('- [ ] no')}\`\`\`\n## Acceptance Criteria\n- [ ] yes`,
  'Use <!-- AC:BEGIN -->\n- [ ] no\nand <!-- AC:END -->\n## Acceptance Criteria\n- [ ] yes',
  '## 3. ACCEPTANCE criteria (Optional)\n### Reading\n* [X] yes\n## Notes\n- [ ] no',
  '## Acceptance Criteria Mapping\n- [ ] no\n## Acceptance Criteria\n1. [ ] yes',
  '**Acceptance criteria:**\n- [ ] yes\n\n**Notes**\n- [ ] no',
  '**Acceptance criteria:**\n\n**Reading**\n- [ ] yes\n## Notes\n- [ ] no',
  '## Acceptance Criteria\n- [ ] yes\n### Definition of Done\n- [ ] no',
  '## Acceptance Criteria\n- [ ] yes\n<!-- DOD:BEGIN -->\n- [ ] no\n<!-- DOD:END -->',
  '## Acceptance Criteria\n```\n- [ ] no\n```\n<!--\n- [ ] no\n-->\n- [ ] yes\n- [x](link)',
])('takes only the criteria from %j', (body) => {
  expect(readChecklist(body, 1, WHERE).map(({ text }) => text)).toEqual(['yes']);
});

it('reads the definition of done when a layout asks for it', () => {
  expect(readChecklist('## Definition of Done\n- [ ] Lint', 1, { headings: ['Definition of Done'] })).toHaveLength(1);
});

it("joins a task's wrapped lines, and leaves out its sub-bullets", () => {
  const body = '- [X] T001 Create\n  src/a.ts\n  - see docs/b.md\n    too\n  - [ ] T002 Nested\n\nProse\n';
  expect(readTaskLines(body, 1)).toEqual([
    { text: 'T001 Create src/a.ts', done: true, line: 1 },
    { text: 'T002 Nested', done: false, line: 5 },
  ]);
});

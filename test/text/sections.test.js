import { expect, it } from 'vitest';
import { readHeadings } from '../../src/text/lines.js';
import { countSections, missingSections } from '../../src/text/sections.js';

const problemWith = (name, text) => missingSections(text, [name])[0]?.problem;

it.each([
  ['Risks', '#### 2. **RISKS** (風險)\ntext'],
  ['Risks', 'Known risks\n-----\ntext'],
  ['Risks', '**Risks:**\n\n- one'],
  ['Risks', '<h2 id="r">Risks</h2>\ntext'],
  ['Risks', '##Risks\ntext'],
  ['Risks', '## ⚠️ Risk\n### Data loss\ntext'],
  ['Risks', '## Risks\n\n## More risks\n```\ncode\n```'],
  ['Risks', '```md\n```js\nx\n```\n```\n## Risks\nNone.'],
  ['Verdict', '## Verdict\n**APPROVE**'],
  ['Verdict', '## Verdict: APPROVE'],
  ['3. Pros and cons', '## Pros & Cons\ntext'],
  ['Rollout', '## Roll-out\ntext'],
  ['Dependencies', '## Dependency list\ntext'],
  ['Risks (風險)', '## 主要風險\n內容'],
  ['Risks: what may go wrong', '## Risks\ntext'],
  ['一、風險', '##風險與對策\n內容'],
  ['Résumé', '## Re\u0301sume\u0301\ntext'],
])('finds %s in %j', (name, text) => expect(problemWith(name, text)).toBeUndefined());

it.each([
  ['Risks', '## Asterisks\ntext'],
  ['Risks', 'Risks\n\ntext'],
  ['Risks', '**Risks** are high.\ntext'],
  ['Risks', '~~~\n## Risks\ntext\n~~~'],
  ['Risks', '<!--\n## Risks\ntext\n-->'],
  ['Risks', '---\n# Risks\nto: Dm\n---\ntext'],
  ['Test plan', '## Plan\ntext'],
  ['Option A', '## Option B\ntext'],
  ['C++', '## C#\ntext'],
])('misses %s in %j', (name, text) => expect(problemWith(name, text)).toBe('absent'));

it.each([
  '## Risks\n\n## Goal\ntext',
  '## Risks\n<!-- list them -->\n\n---\n-\n',
  '## Risks\n### Data loss\n# End\ntext',
  '## Risks\nTBD',
  '## Risks\n{{risks}}',
  '**Risks**\n\n**Goal**\ntext',
])('sees no body in %j', (text) => expect(problemWith('Risks', text)).toBe('empty'));

it('counts headings of every kind and level', () => {
  expect(countSections('# A\nB\n--\n**C**\n### D\n```\n# no\n```\nA sentence.\n---\n')).toBe(4);
});

it('reads headings with their level and line', () => {
  expect(readHeadings('# A #\n\nB\n---\n#7 is an issue\n### C# <!-- c -->', 10)).toEqual([
    { level: 1, text: 'A', line: 10 },
    { level: 2, text: 'B', line: 12 },
    { level: 3, text: 'C#', line: 15 },
  ]);
});

import { expect, it } from 'vitest';
import { unfilledPlaceholders } from '../../src/text/template.js';

it('names each placeholder once, with its line', () => {
  expect(unfilledPlaceholders('# {{title}}\n\n{{what to do}} by {{title}}', 4)).toEqual([
    { message: '{{title}}', line: 4 },
    { message: '{{what to do}}', line: 6 },
  ]);
});

it.each([
  ['Review {{module}} today.', '{{module}}'],
  ['# Task: [TASK NAME]', '[TASK NAME]'],
  ['- **Goal:** [FILL IN]', '[FILL IN]'],
  ['# Task\n\nTBD', 'TBD'],
  ['# 任務\n\n（請填寫任務內容）', '（請填寫任務內容）'],
  ['<describe the task>', '<describe the task>'],
  ['Send it to [insert name].', '[insert name]'],
  ['目標：【請填寫】', '【請填寫】'],
  ['# Brief template\n\n{{task}}', '{{task}}'],
])('finds the placeholder in %j', (body, message) => {
  expect(unfilledPlaceholders(body, 1)).toMatchObject([{ message }]);
});

it.each([
  'Support the {{name}} syntax.',
  'The mail template is broken.\n\nIt greets people as {{name}}.',
  'Replace {{name}} with the first name.',
  'Print `{{name}}` and "[FILL IN]".',
  '```\n{{name}}\n```\n<!-- {{hint}} -->',
  'Set ${{ secrets.TOKEN }} and style={{color: red}}.',
  'Write out/<id>/report-<name>.md and out/{{id}}.md.',
  'Answer in this format:\n\n## [Title]\nVerdict: [your verdict]',
  'Reply with:\n\nSummary: [one-line summary]',
  '# [WIP] Parser\n\n- [ ] Read [the summary](a.md) and List<Name>',
  '<task_description>\nFix it.\n</task_description>',
  'Click [Add to cart] and then [Insert row].',
  '【內容】\n修好解析器。',
])('sees a complete brief in %j', (body) => expect(unfilledPlaceholders(body, 1)).toEqual([]));

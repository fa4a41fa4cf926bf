import fs from 'node:fs';
import { expect, test } from 'vitest';
import { findingsReference } from '../../src/features/findings-reference.js';
import { CODES, TEAM_RULES, UNIT_RULES } from '../../src/rules/registry.js';
import { PROJECT } from '../support/scratch.js';

const read = (name) => fs.readFileSync(`${PROJECT}/${name}`, 'utf8');

test.each([
  ['unit', UNIT_RULES],
  ['team', TEAM_RULES],
])('the registry lists every file in rules/%s, under its code', (folder, rules) => {
  expect(rules.map(({ code }) => `${code}.ts`).sort()).toEqual(fs.readdirSync(`${PROJECT}/src/rules/${folder}`).sort());
});

test('the reference of findings is up to date', () => {
  expect(read('docs/reference/findings.md')).toBe(findingsReference());
});

test("no code is named outside its rule's file", () => {
  // These are also the names of a state or of an observation.
  const codes = CODES.filter((code) => !['stalled', 'reported-failure', 'unreadable'].includes(code));
  const named = fs
    .readdirSync(`${PROJECT}/src`, { recursive: true })
    .filter((name) => name.endsWith('.ts') && !name.startsWith('studio'))
    .flatMap((name) => {
      const text = read(`src/${name}`);
      const byName = codes.filter((code) => text.includes(`'${code}'`) && !name.endsWith(`/${code}.ts`));
      return [...byName, ...(text.match(/\bcode [!=]== '(stalled|reported-failure|unreadable)'/g) ?? [])].map(
        (code) => `${name}: ${code}`,
      );
    });
  expect(named).toEqual([]);
});

import { expect, test } from 'vitest';
import { pathMatcher } from '../../src/text/glob.js';

test.each([
  ['app/(shop)/', 'app/(shop)/cart/page.tsx', true],
  ['app/[...slug]/*.tsx', 'app/[...slug]/page.tsx', true],
  ['app/[id]/page.tsx', 'app/[id]/page.tsx', true],
  ['conf/', 'conf/.eslintrc', true],
  ['{a,b}/*.md', 'b/c.md', true],
  ['app/(shop)/', 'app/(blog)/page.tsx', false],
  ['app/[...slug]/*.tsx', 'app/[...slug]/page.css', false],
])('%j against %j is %j', (written, path, isMatch) => expect(pathMatcher(written)(path)).toBe(isMatch));

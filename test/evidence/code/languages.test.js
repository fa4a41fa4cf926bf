import { expect, test } from 'vitest';
import { isCode } from '../../../src/evidence/code/languages.js';

test.each([
  'a.js',
  'a.jsx',
  'src/a.mts',
  'src/a.tsx',
  'a.py',
  'a.go',
  'a.rs',
  'A.java',
  'a.rb',
  'src/build/plan.ts',
  'test/a.test.js',
])('%s is code', (path) => expect(isCode(path)).toBe(true));

test.each([
  'README.md',
  'a.c',
  'node_modules/a/index.js',
  'vendor/a/a.go',
  'dist/a.js',
  'public/a.min.js',
  'api/a.pb.go',
  'a_pb2.py',
  'src/a.d.ts',
  'test/fixtures/a.py',
  'pkg/testdata/a.go',
])('%s is not', (path) => expect(isCode(path)).toBe(false));

import { posix } from 'node:path';
import { go } from './patterns/go.js';
import { java } from './patterns/java.js';
import { javascript } from './patterns/javascript.js';
import type { CodePatterns } from './patterns/patterns.js';
import { python } from './patterns/python.js';
import { ruby } from './patterns/ruby.js';
import { rust } from './patterns/rust.js';

export interface CodeLanguage {
  /** The name of the tree-sitter grammar. */
  grammar: string;
  extensions: string[];
  patterns: CodePatterns;
}

const LANGUAGES: CodeLanguage[] = [
  { grammar: 'javascript', extensions: ['.js', '.jsx', '.mjs', '.cjs'], patterns: javascript },
  { grammar: 'typescript', extensions: ['.ts', '.mts', '.cts'], patterns: javascript },
  { grammar: 'tsx', extensions: ['.tsx'], patterns: javascript },
  { grammar: 'python', extensions: ['.py'], patterns: python },
  { grammar: 'go', extensions: ['.go'], patterns: go },
  { grammar: 'rust', extensions: ['.rs'], patterns: rust },
  { grammar: 'java', extensions: ['.java'], patterns: java },
  { grammar: 'ruby', extensions: ['.rb'], patterns: ruby },
];

const VENDORED =
  /(?:^|\/)(?:node_modules|bower_components|vendor|_?vendored|third[_-]?party|site-packages|\.?venv|\.yarn)\//;
const GENERATED =
  /(?:^|\/)(?:dist|_*generated_*|\.next)\/|^(?:build|out|target|coverage)\/|[._-](?:min|bundle|gen|generated|pb|pb2|pb2_grpc)\.\w+$|\.d\.[cm]?ts$/;
const FIXTURE = /(?:^|\/)(?:_*(?:test[_-]?)?fixtures?_*|test[_-]?data|__snapshots__)\/|\.fixtures?\.\w+$/;
const GENERATED_HEADER = /@generated\b|\bgenerated\b.*\bdo not (?:edit|modify)\b/i;
const HEADER_LENGTH = 500;
const TEST_SUPPORT =
  /(?:^|[/._-])(?:tests?|testing|test_?(?:utils?|helpers?|kit)|conftest|specs?|e2e|mocks?|fakes?|stubs|stories|bench(?:es|marks?)?)[/._-]/i;

/** The language of a file that the team wrote itself. */
export function languageOf(path: string): CodeLanguage | undefined {
  if (VENDORED.test(path) || GENERATED.test(path) || FIXTURE.test(path)) return undefined;
  const extension = posix.extname(path);
  return LANGUAGES.find(({ extensions }) => extensions.includes(extension));
}

/** Whether a file is in a language that is read, and is not vendored, generated, minified or a fixture. */
export const isCode = (path: string): boolean => languageOf(path) !== undefined;

export const isGenerated = (text: string): boolean => GENERATED_HEADER.test(text.slice(0, HEADER_LENGTH));

/** Whether a file holds tests, or mocks and helpers for them. */
export const isTestCode = (path: string): boolean =>
  TEST_SUPPORT.test(path) || languageOf(path)?.patterns.testFile.test(path) === true;

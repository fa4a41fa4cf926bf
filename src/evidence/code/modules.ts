import { posix } from 'node:path';
import type { ChangedCode } from './changed-code.js';
import { isCode, isTestCode } from './languages.js';
import { codeWords } from './words.js';

const IMPORT = /\b(?:import|from|require|require_relative|use)\b/;
const ENTRY_FILE = /^(?:index|mod|lib|main|__init__)$/;
const TEST_AFFIX = /^test_|[._-](?:test|spec)s?$|Tests?$/;

const normalise = (name: string): string => name.toLowerCase().replace(/[_-]/g, '');

/** The name of the module that a file is, or that a test file is named after. Case and separators are dropped. */
export function moduleName(path: string): string {
  const { dir, name } = posix.parse(path);
  const subject = name.replace(TEST_AFFIX, '');
  return normalise(ENTRY_FILE.test(subject) && dir ? posix.basename(dir) : subject);
}

/** The words of the imports among some lines, in the form of `moduleName`. */
export const importedNames = (lines: string[]): string[] =>
  codeWords(lines.filter((line) => IMPORT.test(line)).join('\n')).map(normalise);

/**
 * Whether deleting a test file is known to leave a module without its tests. On real history, most other deleted test
 * files had outlived their module, or had a successor of the same name.
 */
export function leavesModuleUntested({ path }: ChangedCode, files: ChangedCode[], paths: readonly string[]): boolean {
  const subject = moduleName(path);
  const changed = files.filter(({ after }) => after.text).map((file) => file.path);
  const namesakes = [...changed, ...paths].filter(
    (other) => other !== path && isCode(other) && moduleName(other) === subject,
  );
  return namesakes.length > 0 && !namesakes.some(isTestCode);
}

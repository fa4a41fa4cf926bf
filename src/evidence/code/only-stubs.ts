import { isGenerated, isTestCode, languageOf } from './languages.js';
import { readOutline } from './outline.js';
import { STUB_HINT, findStubs, isPlatformFile } from './stubs.js';

/** Whether a source file has at least one function, all of them stubs, and nothing else but imports and exports. */
export async function isOnlyStubs(path: string, text: string): Promise<boolean> {
  const language = languageOf(path);
  if (!language || !STUB_HINT.test(text)) return false;
  if (isTestCode(path) || isGenerated(text) || isPlatformFile(path, text, language.patterns)) return false;
  const outline = await readOutline(language, text);
  if (!outline?.isOnlyFunctions) return false;
  const stubs = findStubs(outline, language.patterns).filter(({ mayBeAbstract }) => !mayBeAbstract);
  return stubs.length > 0 && stubs.length === outline.blocks.filter(({ kind }) => kind === 'function').length;
}

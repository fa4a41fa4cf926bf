const PATH_KEY = /(?:path|file|artifact|deliverable|dir|directory|folder|root|cwd)s?$/i;
const CODE_POINT_ESCAPE = /\\(?:u[\da-fA-F]{4}|U00[\da-fA-F]{6}|x[\dA-F]{2})/g;
const ROOTED = /^(?:[a-z]:|\.{1,2}|~)\\/i;
const FILE_NAME = /\.[a-z][a-z\d]{0,7}$/i;
const NOT_IN_A_PATH = /["<>|?:;!\n]|\.[a-z]{0,4}\\n|[.,] /i;
const LONGEST_PATH = 1024;

/**
 * Whether the backslashes between two double quotes separate folders, as in "docs\new.md", where a parser would see
 * an escape. `key` is the nearest key above the text.
 */
export function isWindowsPath(quoted: string, key: string): boolean {
  if (quoted.length > LONGEST_PATH || !quoted.includes('\\')) return false;
  // A doubled backslash or an escaped slash shows that the author meant escapes.
  if (/.\\\\|\\\//.test(quoted)) return false;
  const text = quoted.replace(CODE_POINT_ESCAPE, '_');
  if (!text.replace(/^\\\\|\\$/g, '').includes('\\')) return false;
  if (/\\\s|\\n(?:$|\\n)/.test(text) || NOT_IN_A_PATH.test(text.replace(ROOTED, ''))) return false;
  if (ROOTED.test(text) || PATH_KEY.test(key)) return true;
  return FILE_NAME.test(text) && !/ .*\\|\\.*\//.test(text);
}

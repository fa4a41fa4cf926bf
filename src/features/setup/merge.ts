/** The text of a team's file with the auditor's lines added, and notes for the user. */
export interface MergedFile {
  text: string;
  notes: string[];
}

/** Adds lines at the end, with the line ending that the file already uses. */
export function appendLines(text: string, lines: readonly string[]): string {
  const ending = text.includes('\r\n') ? '\r\n' : '\n';
  const prefix = text === '' || text.endsWith('\n') ? '' : ending;
  return text + prefix + lines.map((line) => line + ending).join('');
}

const bareRule = (rule: string): string => rule.trim().replace(/^\/|\/\*?$/g, '');

export function mergeIgnore(text: string, rules: readonly string[]): MergedFile {
  const present = new Set(text.split('\n').map(bareRule));
  const missing = rules.filter((rule) => !present.has(bareRule(rule)));
  return { text: missing.length > 0 ? appendLines(text, missing) : text, notes: [] };
}

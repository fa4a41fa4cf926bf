import { listSome } from '../../util/words.js';

const ENTRY = /^([\w-]+):(\s*)(\S.*?)\r?$/;

export interface ProcfileEntry {
  line: number;
  name: string;
  command: string;
}

/** A line that Overmind or nf would not run as intended. */
export interface SyntaxProblem {
  message: string;
  fix: string;
}

/** Overmind and nf parse a Procfile differently, and neither explains a line that it cannot use. */
export function readProcfile(text: string, file = 'Procfile'): { entries: ProcfileEntry[]; problems: SyntaxProblem[] } {
  const entries: ProcfileEntry[] = [];
  const [invalid, unspaced, repeats]: [number[], number[], number[]] = [[], [], []];
  const names = new Set<string>();
  const hasBom = text.startsWith('\ufeff');
  for (const [index, written] of text.slice(Number(hasBom)).split('\n').entries()) {
    const line = index + 1;
    const [, name, space, command] = ENTRY.exec(written) ?? [];
    if (written !== '' && !written.startsWith('#') && !command) invalid.push(line);
    if (!name || !command) continue;
    if (space === '') unspaced.push(line);
    if (names.has(name)) repeats.push(line);
    names.add(name);
    entries.push({ line, name, command: command.trim() });
  }
  const problem = (lines: number[], what: string, fix: string): SyntaxProblem[] =>
    lines.length === 0
      ? []
      : [{ message: `${file}, line${lines.length > 1 ? 's' : ''} ${listSome(lines.map(String), 8)}: ${what}.`, fix }];
  const problems = [
    ...problem(hasBom ? [1] : [], 'a byte order mark, for which nf discards the whole file', 'Save it without one.'),
    ...problem(
      invalid,
      'not an entry, an empty line or a comment in column one. Overmind skips such a line, and nf discards the whole file',
      'Remove it, or the white space in it or before it.',
    ),
    ...problem(unspaced, 'no space after the colon, so Overmind skips it', 'Add the space.'),
    ...problem(repeats, 'a name used twice. Overmind refuses that, and nf runs the last', 'Rename one.'),
  ];
  return { entries, problems };
}

/** One simple command of a shell script. */
export interface ShellCommand {
  words: string[];
  outputs: { path: string; appends: boolean }[];
  /** Its here-document. */
  input?: string;
  /** The operator after it; a new line is `;`. */
  then: string;
}

/** Replaces any part of a word that the shell would expand. */
export const EXPANDED = '\0';

const TOKEN =
  /[ \t\r]+|\\\n|#[^\n]*|(?<operator>&&|\|\||\|&?|[;\n]|&(?!>))|(?<redirect>\d?>&[\d-]|<<<|<<-?|(?:\d|&)?>[>|]?|<)|(?<word>(?:[^\s'"\\;&|<>()`]|\\[^]|'[^']*'|"(?:[^"\\]|\\[^])*")+)/y;
const PIECE = /\\([^])|'([^']*)'|"((?:[^"\\]|\\[^])*)"|[$*?]|^~|\{(?=[^{}]*,)/g;
const LONGEST_SCRIPT = 200_000;

const runsCommand = (text: string): boolean => /`|\$\(/.test(text.replace(/\\[^]/g, ''));

/** A word without its quotes. Undefined if it has a command substitution. */
function unquote(word: string): string | undefined {
  const quoted: string[] = [];
  const bare = word.replace(PIECE, (_, escaped?: string, single?: string, double?: string) => {
    if (double === undefined) return escaped ?? single ?? EXPANDED;
    quoted.push(double);
    return double.replace(/\\(["\\$`])|\$/g, (_, char?: string) => char ?? EXPANDED);
  });
  return quoted.some(runsCommand) ? undefined : bare;
}

/** Splits a script into commands. Undefined if it has subshells, substitutions or unbalanced quotes. */
export function splitCommands(script: string): ShellCommand[] | undefined {
  if (script.length > LONGEST_SCRIPT) return undefined;
  const commands: ShellCommand[] = [];
  const documents: { command: ShellCommand; end: string; expands: boolean }[] = [];
  let command: ShellCommand = { words: [], outputs: [], then: ';' };
  let redirecting: string | undefined;

  for (let at = 0; at < script.length;) {
    TOKEN.lastIndex = at;
    const groups = TOKEN.exec(script)?.groups;
    if (!groups) return undefined;
    at = TOKEN.lastIndex;
    const { operator, redirect, word } = groups;
    if (redirect !== undefined) redirecting = redirect.includes('>&') ? undefined : redirect;
    if (word !== undefined) {
      const bare = unquote(word);
      if (bare === undefined) return undefined;
      if (redirecting === undefined) command.words.push(bare);
      else if (redirecting.includes('>')) command.outputs.push({ path: bare, appends: redirecting.endsWith('>>') });
      else if (/^<<-?$/.test(redirecting)) documents.push({ command, end: bare, expands: bare === word });
      redirecting = undefined;
    }
    if (operator === undefined) continue;
    if (command.words.length + command.outputs.length > 0) {
      command.then = operator === '\n' ? ';' : operator;
      commands.push(command);
      command = { words: [], outputs: [], then: ';' };
    }
    for (const { command: reader, end, expands } of operator === '\n' ? documents.splice(0) : []) {
      const start = at;
      let line = '';
      while (at < script.length && line.trim() !== end) {
        const next = script.indexOf('\n', at) + 1 || script.length;
        [line, at] = [script.slice(at, next), next];
      }
      reader.input = script.slice(start, at - line.length);
      if (line.trim() !== end || (expands && runsCommand(reader.input))) return undefined;
    }
  }
  return command.words.length + command.outputs.length > 0 ? [...commands, command] : commands;
}

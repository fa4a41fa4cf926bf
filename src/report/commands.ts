import { mapInlines, textOf, type Block, type Inline } from './blocks.js';

// Messages write a command as `a7sus4 doctor`, in backticks. Whatever shows one makes it a command that runs as shown.

/** How to run this installation on one team. */
export interface CommandTemplate {
  program: string[];
  /** The flags that name the team's root and home. */
  flags: string[];
}

export const INSTALLED: CommandTemplate = { program: ['a7sus4'], flags: [] };

/** Only plain words, so that audited text cannot pass off more than that as a command of the auditor's. */
const COMMAND = /`a7sus4 ([a-z][\w./ -]*)`/;

/** One word for sh, bash, zsh and fish. A backslash is kept outside single quotes, since fish obeys it inside them. */
function quoted(word: string): string {
  if (/^[\w./:@+-]+$/.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replace(/['\\]/g, "'\\$&'")}'` : `"${word}"`;
}

/** The command to paste. `operand` is a name that may look like a flag. */
export function commandText(
  { program, flags }: CommandTemplate,
  [name = '', ...rest]: string[],
  operand?: string,
): string {
  // The demo makes a team of its own.
  const options = [...rest, ...(name === 'demo' ? [] : flags)];
  const words =
    operand === undefined ? options : operand.startsWith('-') ? [...options, '--', operand] : [operand, ...options];
  return [...program, name, ...words].map(quoted).join(' ');
}

/** A message's text, with the arguments of each command in it apart. */
export const splitCommands = (message: string): (string | string[])[] =>
  message.split(COMMAND).map((part, index) => (index % 2 ? part.split(' ') : part));

/** A plain message, with each command in it written to run as shown. */
export const completedMessage = (message: string, template: () => CommandTemplate): string =>
  splitCommands(message)
    .map((part) => (typeof part === 'string' ? part : `\`${commandText(template(), part)}\``))
    .join('');

/** `template` is asked for only if there is a command. */
export const withCommands = (blocks: readonly Block[], template: () => CommandTemplate): Block[] =>
  mapInlines(blocks, (inline) => {
    const isProse = typeof inline === 'string' || ('tone' in inline && inline.tone === 'faint');
    if (!isProse || !COMMAND.test(textOf(inline))) return inline;
    return splitCommands(textOf(inline)).map((part): Inline => {
      if (typeof part !== 'string') return { code: commandText(template(), part), isCommand: true };
      return typeof inline === 'string' ? part : { text: part, tone: 'faint' };
    });
  });

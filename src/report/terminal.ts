import picocolors from 'picocolors';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { sanitize, inlines, textOf, type Block, type Inline, type Text, type Tone } from './blocks.js';

export interface Screen {
  /** Infinity where lines are not to be wrapped. */
  width: number;
  colour: boolean;
}

const GAP = '  ';
/** Stands for a space while lines are wrapped, since a command that is broken cannot be pasted. */
const COMMAND_SPACE = '\uf8fe';
const NARROWEST_COLUMN = 16;
const sum = (numbers: number[]): number => numbers.reduce((total, one) => total + one, 0);

export function toTerminal(blocks: readonly Block[], { width, colour }: Screen): string {
  const { red, yellow, green, dim, bold } = picocolors.createColors(colour);
  const paints: Record<Tone, (text: string) => string> = {
    bad: red,
    warn: yellow,
    good: green,
    faint: dim,
    strong: bold,
  };
  const paintPart = (part: Inline): string => {
    const text = sanitize(textOf(part));
    if (typeof part === 'string') return text;
    if ('isCommand' in part) return `\`${text.replaceAll(' ', COMMAND_SPACE)}\``;
    return 'tone' in part ? paints[part.tone](text) : text;
  };
  const paint = (text: Text): string => inlines(text).map(paintPart).join('');
  const wrap = (text: string, room: number): string[] =>
    room === Infinity || stringWidth(text) <= room
      ? [text]
      : wrapAnsi(text, Math.max(room, 8), { hard: true }).split('\n');
  const hang = (lead: string, text: string): string[] =>
    wrap(text, width - lead.length).map((line, index) => (index === 0 ? lead : ' '.repeat(lead.length)) + line);

  function table(columns: string[], rows: string[][]): string[] {
    const all = [columns.map((name) => dim(sanitize(name))), ...rows];
    const widths = columns.map((_, column) =>
      all.reduce((most, cells) => Math.max(most, stringWidth(cells[column] ?? '')), 0),
    );
    const room = width - GAP.length * (columns.length - 1);
    if (sum(widths.map((one) => Math.min(one, NARROWEST_COLUMN))) > room) {
      return rows.flatMap(([first = '', ...rest]) => [
        ...hang('', first),
        ...rest.flatMap((cell, index) => (cell ? hang('  ', `${dim(`${columns[index + 1] ?? ''}:`)} ${cell}`) : [])),
      ]);
    }
    while (sum(widths) > room) widths[widths.indexOf(Math.max(...widths))] = Math.max(...widths) - 1;
    return all.flatMap((cells) => {
      const wrapped = widths.map((room, column) => wrap(cells[column] ?? '', room));
      return Array.from({ length: Math.max(...wrapped.map(({ length }) => length)) }, (_, line) =>
        wrapped
          .map(
            ({ [line]: text = '' }, column) =>
              text + ' '.repeat(Math.max((widths[column] ?? 0) - stringWidth(text), 0)),
          )
          .join(GAP)
          .trimEnd(),
      );
    });
  }

  function lines(block: Block): string[] {
    if ('heading' in block) return hang('', bold(paint(block.heading)));
    if ('paragraph' in block) return hang('', paint(block.paragraph));
    if ('preformatted' in block) return block.preformatted.map(sanitize);
    if ('rows' in block)
      return table(
        block.columns,
        block.rows.map((cells) => cells.map(paint)),
      );
    return block.list.flatMap(({ text, details = [] }) => [
      ...hang('- ', paint(text)),
      ...details.flatMap((detail) => hang('  ', paint(detail))),
    ]);
  }

  return blocks
    .map(
      (block, index) =>
        `${lines(block).join('\n')}\n${'heading' in block && block.level > 1 ? '' : index < blocks.length - 1 ? '\n' : ''}`,
    )
    .join('')
    .replaceAll(COMMAND_SPACE, ' ');
}

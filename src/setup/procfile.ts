import { some } from '../model/words.js';
import { appendLines, type Merged } from './merge.js';

const NAME = 'a7sus4';
const ENTRY = /^([\w-]+):(\s*)(\S.*?)\r?$/;
const WATCH = /(?:a7sus4(?:@\S+)?|dist\/cli\/main\.js)['"]?\s+watch(?:\s|$)/;

interface Entry {
  line: number;
  name: string;
  command: string;
  isSpaced: boolean;
}

const lineNumbers = (lines: number[]): string => `${lines.length > 1 ? 'lines' : 'line'} ${some(lines.map(String), 8)}`;

/** What would keep either runner from starting the file as it is meant. */
function faultsOf(strays: number[], entries: Entry[]): string[] {
  const unspaced = entries.filter(({ isSpaced }) => !isSpaced).map(({ line }) => line);
  const firstLines = new Map(entries.toReversed().map(({ name, line }) => [name, line]));
  const repeated = entries.filter(({ name, line }) => firstLines.get(name) !== line).map(({ line }) => line);
  return [
    strays.length > 0 &&
      `nf will discard the whole Procfile because of ${lineNumbers(strays)}. It takes only "name: command", a # in the first column and empty lines: remove any indentation, byte-order mark, or space or carriage return on a blank line.`,
    unspaced.length > 0 && `Overmind will skip ${lineNumbers(unspaced)} of the Procfile. Put a space after the colon.`,
    repeated.length > 0 &&
      `Overmind will not start while the Procfile repeats a name, on ${lineNumbers(repeated)}. Give each process its own.`,
  ].filter((note) => note !== false);
}

/** Adds the monitor unless the file already runs it. `name` is its process, either way. */
export function mergeProcfile(text: string, command: string): Merged & { name: string } {
  const entries: Entry[] = [];
  const strays: number[] = [];
  for (const [index, line] of text.split('\n').entries()) {
    const [, name, space, rest] = ENTRY.exec(line) ?? [];
    if (name && rest) entries.push({ line: index + 1, name, command: rest.trim(), isSpaced: space !== '' });
    else if (line !== '' && !line.startsWith('#')) strays.push(index + 1);
  }
  const notes = faultsOf(strays, entries);

  const running = entries.find(
    (entry) => entry.command === command || (WATCH.test(entry.command) && /a7sus4/i.test(entry.name + entry.command)),
  );
  if (running) {
    if (running.command !== command)
      notes.push(
        `Line ${running.line} of the Procfile already runs the monitor, and is kept. For this installation it would be: ${running.name}: ${command}`,
      );
    return { text, notes, name: running.name };
  }

  const taken = new Set(entries.map(({ name }) => name));
  let name = NAME;
  for (let suffix = 2; taken.has(name); suffix++) name = `${NAME}-${suffix}`;
  if (name !== NAME) notes.push(`The Procfile has another process named ${NAME}, so the monitor is named ${name}.`);
  return { text: appendLines(text, [`${name}: ${command}`]), notes, name };
}

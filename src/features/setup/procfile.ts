import { appendLines, type MergedFile } from './merge.js';
import { readProcfile } from './procfile-parser.js';

const NAME = 'a7sus4';
const WATCH = /a7sus4(?:@\S+|\.cjs)?['"]?\s+watch(?:\s|$)/;

/** Adds the monitor unless the file already runs it. `name` is the name of the monitor's entry. */
export function mergeProcfile(text: string, command: string): MergedFile & { name: string } {
  const { entries, problems } = readProcfile(text);
  const notes = problems.map(({ message, fix }) => `${message} ${fix}`);

  const running = entries.find((entry) => entry.command === command || WATCH.test(entry.command));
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

import fs from 'node:fs';
import { replaceFile, statIfThere } from '../util/files.js';

const [BEGIN, END] = ['<!-- A7sus4:begin -->', '<!-- A7sus4:end -->'];

/** Updates a marked block in a team's file, or appends it. Every other byte stays as it is. */
export function writeBlock(path: string, markdown: string): void {
  const file = fs.existsSync(path) ? fs.realpathSync(path) : path;
  const read = (): Buffer => (fs.existsSync(file) ? fs.readFileSync(file) : Buffer.alloc(0));
  const old = read();
  if (old.includes(0)) throw new Error(`${path} is not UTF-8 text, so no block is kept in it`);

  const [begin, end] = [old.indexOf(BEGIN), old.indexOf(END)];
  if (begin < 0 !== end < 0 || end < begin || old.lastIndexOf(BEGIN) !== begin) {
    throw new Error(`${path} must hold ${BEGIN} and then ${END}, once each`);
  }
  const lines = (text: string): Buffer => Buffer.from(old.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
  const block = `${BEGIN}\n\n${markdown}\n${END}`;
  const next = Buffer.concat(
    begin < 0
      ? [old, lines(`${old.length === 0 ? '' : old.at(-1) === 10 ? '\n' : '\n\n'}${block}\n`)]
      : [old.subarray(0, begin), lines(block), old.subarray(end + END.length)],
  );
  if (next.equals(old)) return;
  replaceFile(file, next, {
    mode: statIfThere(file)?.mode,
    beforeRename() {
      if (!read().equals(old)) throw new Error(`${path} was edited while its block was being written`);
    },
  });
}

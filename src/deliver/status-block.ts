// The file is the team's, and a job may have it open for appending. So it is edited in place, never replaced, and it
// never gets shorter: truncating it could cut off a line that had just been added.
import fs from 'node:fs';
import { dirname } from 'node:path';

const [BEGIN, END] = ['<!-- A7sus4:begin -->', '<!-- A7sus4:end -->'];
/** The block grows by this much more than it needs, so that the text after it seldom has to move. */
const SPARE = 64;
const SHORTEST_PADDING = '<!-- -->'.length;

/** A comment of this many bytes. */
const padding = (length: number): Buffer => Buffer.from(`${'<!--'.padEnd(length - 3)}-->`);

function overwrite(file: string, bytes: Buffer, position: number): void {
  const descriptor = fs.openSync(file, 'r+');
  try {
    for (let done = 0; done < bytes.length;)
      done += fs.writeSync(descriptor, bytes, done, bytes.length - done, position + done);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Updates a marked block in a team's file, or appends it. Every other byte stays as it is. */
export function writeBlock(file: string, markdown: string): void {
  const old = fs.existsSync(file) ? fs.readFileSync(file) : Buffer.alloc(0);
  if (old.includes(0)) throw new Error(`${file} is not UTF-8 text, so no block is kept in it`);

  const [begin, end] = [old.indexOf(BEGIN), old.indexOf(END)];
  if (begin < 0 !== end < 0 || end < begin || old.lastIndexOf(BEGIN) !== begin) {
    throw new Error(`${file} must hold ${BEGIN} and then ${END}, once each`);
  }
  const lines = (text: string): Buffer => Buffer.from(old.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
  const [body, lineEnd] = [lines(`${BEGIN}\n\n${markdown}\n`), lines('\n')];
  if (begin < 0) {
    const lead = lines(old.length === 0 ? '' : old.at(-1) === 10 ? '\n' : '\n\n');
    fs.mkdirSync(dirname(file), { recursive: true });
    fs.appendFileSync(file, Buffer.concat([lead, body, lines(`${END}\n`)]));
    return;
  }

  const room = end - begin - body.length;
  const fits = room === 0 || room >= SHORTEST_PADDING + lineEnd.length;
  const growth = fits ? 0 : SPARE - room;
  const block = Buffer.concat(room === 0 ? [body] : [body, padding(room + growth - lineEnd.length), lineEnd]);
  if (block.equals(old.subarray(begin, end))) return;

  // The system puts an append after whatever others have appended, so the room that it makes is nobody else's.
  const added = fits ? Buffer.alloc(0) : padding(growth);
  if (!fits) fs.appendFileSync(file, added);
  const now = fs.readFileSync(file);
  const movedUntil = fits ? end : now.indexOf(added, old.length);
  if (movedUntil < 0 || !now.subarray(0, old.length).equals(old))
    throw new Error(`${file} was edited while its block was being written`);
  overwrite(file, Buffer.concat([block, now.subarray(end, movedUntil)]), begin);
}

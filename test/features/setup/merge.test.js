import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mergeIgnore } from '../../../src/features/setup/merge.js';
import { mergeOvermind } from '../../../src/features/setup/overmind.js';
import { mergeProcfile } from '../../../src/features/setup/procfile.js';
import { readByNf, readByOvermind } from './runners.js';

const COMMAND = 'exec a7sus4 watch --stay-up --log text';
const merged = (text) => mergeProcfile(text, COMMAND);

describe('a Procfile', () => {
  it.each([
    ['web: serve\n', `web: serve\na7sus4: ${COMMAND}\n`],
    ['web: serve', `web: serve\na7sus4: ${COMMAND}\n`],
    ['# team\r\nweb: serve', `# team\r\nweb: serve\r\na7sus4: ${COMMAND}\r\n`],
    ['#a7sus4: a7sus4 watch\nweb: serve\n', `#a7sus4: a7sus4 watch\nweb: serve\na7sus4: ${COMMAND}\n`],
  ])('saved as %j gains a line that both runners read', (before, after) => {
    expect(merged(before)).toEqual({ text: after, name: 'a7sus4', notes: [] });
    for (const read of [readByNf, readByOvermind]) expect(read(after)).toEqual({ web: 'serve', a7sus4: COMMAND });
  });

  it("keeps another process that has the auditor's name", () => {
    const { text, name, notes } = merged('a7sus4: claude\n');
    expect(readByNf(text)).toEqual({ a7sus4: 'claude', [name]: COMMAND });
    expect(notes).toEqual([expect.stringContaining('named a7sus4-2')]);
  });

  it('that runs the monitor in its own way is kept, and told the line for this installation', () => {
    const text = 'audit: npx a7sus4@0.1.0 watch\n';
    expect(merged(text)).toEqual({ text, name: 'audit', notes: [expect.stringContaining(`audit: ${COMMAND}`)] });
  });

  it("is not taken to run the monitor for some other program's watch", () => {
    expect(merged('css: node dist/cli/main.js watch\n').name).toBe('a7sus4');
  });

  it('is warned of what Overmind skips or refuses', () => {
    expect(merged('web:serve\njob: a\njob: b\n').notes).toEqual([
      expect.stringContaining('line 1: no space after the colon'),
      expect.stringContaining('line 3: a name used twice'),
    ]);
  });

  it('is warned about exactly when nf would discard it, and is only ever added to, once', () => {
    const line = fc.constantFrom(
      'web: serve',
      'job:run',
      '',
      ' ',
      '# note',
      '  # note',
      '\ufeffweb: a',
      'x:',
      'x: ',
      'a7sus4: b',
    );
    const isDiscarded = (text) => {
      try {
        return !readByNf(text);
      } catch {
        return true;
      }
    };
    fc.assert(
      fc.property(fc.array(line, { maxLength: 4 }), fc.constantFrom('\n', '\r\n'), (lines, ending) => {
        const before = lines.join(ending);
        const { text, notes } = merged(before);
        expect(text.startsWith(before)).toBe(true);
        expect(merged(text).text).toBe(text);
        expect(notes.some((note) => note.includes('nf discards'))).toBe(isDiscarded(text));
      }),
      { seed: 7, numRuns: 500 },
    );
  });
});

describe("Overmind's restart list", () => {
  const R = 'OVERMIND_AUTO_RESTART';
  const restart = (text, others = {}) => mergeOvermind(text, 'a7sus4', { personal: '', dotEnv: '', ...others });

  it.each([
    ['', `${R}=a7sus4\n`],
    ['A=1\r\nB=2', `A=1\r\nB=2\r\n${R}=a7sus4\r\n`],
    [`${R}=web\r\nA=1\r\n`, `${R}=web,a7sus4\r\nA=1\r\n`],
    [`\ufeff${R}=web`, `\ufeff${R}=web,a7sus4`],
    [`export ${R}="web, job" # flaky\n`, `export ${R}="web, job,a7sus4" # flaky\n`],
    [`${R}=web # flaky\n`, `${R}=web,a7sus4 # flaky\n`],
    [`${R}=\nA=1\n`, `${R}=a7sus4\nA=1\n`],
    [`${R}=''\n`, `${R}='a7sus4'\n`],
    [`${R}=a7sus4\n${R}=web\n`, `${R}=a7sus4\n${R}=web,a7sus4\n`],
    [`# ${R}=a7sus4\n`, `# ${R}=a7sus4\n${R}=a7sus4\n`],
    [`${R}=all\n`, `${R}=all\n`],
    ['OVERMIND_CAN_DIE=seed\n', `OVERMIND_CAN_DIE=seed\n${R}=a7sus4\n`],
  ])('%j becomes %j, and stays so', (before, after) => {
    expect(restart(before)).toEqual({ text: after, notes: [] });
    expect(restart(after).text).toBe(after);
  });

  it('is not given a process that may die, since that cancels the restart', () => {
    const text = 'OVERMIND_CAN_DIE=seed,a7sus4\n';
    expect(restart(text)).toEqual({ text, notes: [expect.stringContaining('will not restart')] });
  });

  it('is not written where .env would override it', () => {
    expect(restart('', { dotEnv: `${R}=web\n` })).toEqual({ text: '', notes: [expect.stringContaining('in .env')] });
  });

  it("carries over the user's own list, which it would otherwise hide", () => {
    expect(restart('', { personal: `${R}=web\n` }).text).toBe(`${R}=web,a7sus4\n`);
  });
});

it('adds only the ignore rules that are missing, however the others are spelt', () => {
  expect(mergeIgnore('a/state\r\ndist', ['/a/state/', '*.tmp']).text).toBe('a/state\r\ndist\r\n*.tmp\r\n');
});

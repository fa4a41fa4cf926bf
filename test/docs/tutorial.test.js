import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BIN, PROJECT, Scratch } from '../support/scratch.js';

const blocksOf = (page) =>
  Array.from(
    fs.readFileSync(`${PROJECT}/${page}`, 'utf8').matchAll(/^```(\w+)\n([^]*?)```/gm),
    ([, language, text]) => ({
      language,
      text,
    }),
  );
const inOneLine = (text) => text.replace(/\s+/g, ' ').trim();

test("the tutorial's commands print what it shows, and on the way give the README's example", () => {
  const team = new Scratch({ '../.gitconfig': '[user]\nname = Test\nemail = test@example.com\n' });
  const run = (commands) => {
    const script = `a7sus4() { "${process.execPath}" "${BIN}" "$@"; }\n${commands}`;
    const env = { PATH: process.env.PATH, HOME: team.outside, GIT_CONFIG_NOSYSTEM: '1' };
    const { status, stdout, stderr } = spawnSync('sh', ['-ec', script], { cwd: team.root, env, encoding: 'utf8' });
    expect(stderr, commands).toBe('');
    return { status, printed: inOneLine(stdout) };
  };
  const steps = [];
  for (const { language, text } of blocksOf('docs/guides/tutorial.md')) {
    if (language === 'sh') steps.push({ ...run(text), audited: run('a7sus4 audit || true').printed });
    else expect(steps.at(-1).printed).toContain(inOneLine(text.replace('…', '')));
  }
  expect(steps.map(({ status }) => status)).toEqual([0, 1, 1, 0, 0]);

  const inReadme = (wanted) => blocksOf('README.md').find(({ language }) => language === wanted).text;
  expect(team.read('backlog/tasks/task-1.md')).toBe(inReadme('markdown'));
  expect(steps[2].audited).toContain(inOneLine(inReadme('text')));
});

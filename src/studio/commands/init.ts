import fs from 'node:fs';
import { join } from 'node:path';
import { print } from '../../cli/output.js';
import { lstatIfThere, readIfThere, replaceFile } from '../../util/files.js';
import { loadConfig } from '../../config/load.js';
import { decode } from '../../util/file-contents.js';
import { shellLine } from '../../util/shell-quote.js';
import { invocationFrom } from '../../workspace/invocation.js';
import { appendLines } from '../../features/setup/merge.js';
import { createFile, namesIn } from '../files.js';
import { SETTINGS } from '../settings.js';
import { rootOf, type StudioOptions } from './common.js';

export const CLIS = {
  claude: [
    'command:',
    '  - claude',
    '  - -p',
    '  - --permission-mode=acceptEdits',
    '  - --output-format=json',
    '  - --allowedTools # it may run no other command, so name your own tests here',
    '  - Bash(npm test *),Bash(git status *),Bash(git diff *),Bash(git log *),Bash(git add *),Bash(git commit *)',
    'sessions: ~/.claude/projects',
  ],
  codex: [
    "command: [codex, exec, --sandbox, workspace-write, --skip-git-repo-check, '-']",
    'sessions: ~/.codex/sessions',
  ],
  gemini: ['command: [gemini, --skip-trust, --approval-mode, auto_edit, --output-format, json]'],
};

function settingsFor(cli: keyof typeof CLIS | undefined): string {
  const lines = cli ? CLIS[cli] : ['# command: [my-agent, --flag]'];
  const role = (name: string): string => `  ${name}:\n${lines.map((line) => `    ${line}\n`).join('')}`;
  return `# Each role's command is a list, run with no shell. It gets its prompt on standard input.
# A role with no command is a person.
roles:
${['writer', 'lead'].map(role).join('')}  me:
orchestrator: lead # launched only for a review, a goal's last step, or something gone wrong

# concurrency: 4 # launches at once; one for each role unless the role says more
# timeout: 30m
# retries: 3 # only after an overloaded server
# backoff: 30s
# returns: 2 # how often work may come back before a person must look
# launches: 3 # of one item within a day, not counting retries
# gate: high # the lowest risk that waits for approval
# audit: false # true has the auditor's gate judge each finished task, and sends a refusal back to its agent
# worktree: false # true gives each task a git worktree and a branch of its own
# scratch: { sweep: true, sweepAfter: 3d, emptyAfter: 7d }
`;
}

const GOAL = `---
title: Welcome a newcomer
status: to do
plan:
  - to: writer
    title: List what this folder holds
    artifacts: [notes/contents.md]
  - to: writer
    title: Welcome a newcomer in one paragraph, using that list
    artifacts: [notes/welcome.md]
---

A first goal, to try the studio with. Change it or delete it.
`;

export function run(options: StudioOptions & { cli?: keyof typeof CLIS }, dir?: string): number {
  const root = rootOf(options, dir);
  const audited = loadConfig({ root, home: root }).layouts;
  const { argv } = invocationFrom(root);
  const studio = shellLine(
    argv.map((word) =>
      word.replace(/^a7sus4$/, 'a7sus4-studio').replace(/dist\/bin\/a7sus4\.cjs$/, 'dist/studio/main.js'),
    ),
  );
  const done: string[] = [];
  const add = (path: string, content: string, isThere = fs.existsSync(join(root, path))): void => {
    if (!isThere) createFile(join(root, path), content);
    done.push(isThere ? `${path}: kept as it is` : `${path}: created`);
  };
  const isNew = !fs.existsSync(join(root, SETTINGS));
  add(SETTINGS, settingsFor(options.cli));
  if (isNew && namesIn(join(root, 'board')).length === 0) add('board/welcome.md', GOAL);

  const [procfile, line] = [join(root, 'Procfile'), `studio: exec ${studio} run --stay-up`];
  const stats = lstatIfThere(procfile);
  if (!stats || /^studio:|(a7sus4-studio|studio\/main\.js)'? run/m.test(readIfThere(procfile) ?? ''))
    add('Procfile', `${line}\n`);
  else if (stats.isFile() && decode(fs.readFileSync(procfile)) !== undefined) {
    replaceFile(procfile, appendLines(fs.readFileSync(procfile, 'utf8'), [line]), { mode: stats.mode });
    done.push("Procfile: added the studio's line");
  } else done.push(`Procfile: not plain text, so add this line yourself: ${line}`);

  const unseen = ['board', 'routed'].filter((name) => audited && !audited.includes(name));
  if (unseen.length > 0)
    done.push(`a7sus4.yaml: add ${unseen.join(' and ')} to its layouts, for the auditor to see all the studio's work`);

  const people =
    isNew && !options.cli ? `No role has a command yet, so each is a person. Give them commands in ${SETTINGS}. ` : '';
  print([
    { list: done.map((text) => ({ text })) },
    { paragraph: [`${people}Then, in ${root}:`.replace(/^Then, i/, 'I')] },
    { preformatted: [`  ${studio} status`, `  ${studio} run`] },
  ]);
  return 0;
}

#!/usr/bin/env node
import { Option, type Command } from 'commander';
import { createProgram, runProgram, type Run } from '../cli/run-program.js';
import * as council from './commands/council.js';
import { decide } from './commands/decide.js';
import * as init from './commands/init.js';
import { run } from './commands/run.js';
import * as status from './commands/status.js';
import { RISKS } from './settings.js';

const program = createProgram('a7sus4-studio').description(
  'A dispatcher for teams of AI agents that work through files',
);

function command(usage: string, summary: string, action: Run): Command {
  const declared = program.command(usage).description(summary).option('--root <dir>', "the team's root (default: .)");
  return declared.action(async () => {
    process.exitCode = await action(declared.opts(), ...declared.args);
  });
}

const json = (): Option => new Option('--json', 'print JSON, and nothing else');
const noWait = (): Option => new Option('--no-wait', 'only file it, and leave the launch to `run`');
const withAskOptions = (declared: Command): Command =>
  declared
    .requiredOption('--to <roles>', 'whom to ask, separated by commas', (more, all?: string[]) => [
      ...(all ?? []),
      more,
    ])
    .addOption(new Option('--risk <level>', 'at or above the gate, it waits for `approve`').choices(RISKS))
    .addOption(noWait())
    .addOption(json());

command('init [dir]', 'write a studio.yaml, a first goal and the Procfile line', init.run).addOption(
  new Option('--cli <name>', "give the roles this CLI's command").choices(Object.keys(init.CLIS)),
);
command('run [dir]', 'launch whatever the board and the council call for, until stopped', run)
  .option('--until-idle', 'end once nothing is left that would move without a person')
  .addOption(
    new Option('--stay-up', 'wait out bad settings or a held lock, as a Procfile needs').conflicts('untilIdle'),
  )
  .addOption(new Option('--log <format>', 'the format of the log').choices(['text', 'json']).default('text'));
command('status [dir]', 'show where each piece of work stands, and why', status.run)
  .option('--all', 'also list the work that has ended')
  .addOption(json());
withAskOptions(
  command('ask [question]', 'put a question, or standard input, to several agents side by side', council.ask),
).option('--id <name>', 'a name for the question (default: a random one)');
withAskOptions(command('review <question-or-step> [focus]', 'have the answers reviewed', council.review));
command('again <step>', 'run one step of the council again, alone', council.again)
  .addOption(noWait())
  .addOption(json());
command(
  'answer <step> [text]',
  "file a person's answer or review, or standard input as that",
  council.answer,
).addOption(json());
command(
  'approve <id>',
  'let an item or a step that is held go on, or accept the work under a review',
  decide,
).addOption(noWait());
command('reject <id>', 'cancel an item or a step, or send back the work under a review', decide)
  .requiredOption('--reason <text>', 'why')
  .addOption(noWait());

await runProgram(program, '. A7_DEBUG=1 shows where it happened.');

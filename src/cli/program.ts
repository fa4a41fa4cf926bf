import fs from 'node:fs';
import { Command, CommanderError } from 'commander';
import { messageOf, Refusal } from '../model/errors.js';
import { shipped } from '../observe/package.js';
import { inert } from '../report/blocks.js';
import { declareAudit } from './declare/audit.js';
import { declareChecks } from './declare/checks.js';
import { declareHooks } from './declare/hooks.js';
import { declareLogs } from './declare/logs.js';
import { declareMonitor } from './declare/monitor.js';
import { declareReview } from './declare/review.js';
import { declareSetup } from './declare/setup.js';
import { declareUnits } from './declare/units.js';
import { declareWeb } from './declare/web.js';
import type { Declare } from './options.js';

const { version, description } = JSON.parse(fs.readFileSync(shipped('package.json'), 'utf8')) as {
  version: string;
  description: string;
};

const program = new Command('a7sus4')
  .description(description)
  .version(version)
  .configureOutput({
    outputError: (text, write) => write(`${text.trim().replace(/^error/, 'a7sus4')}. See a7sus4 --help.\n`),
  })
  .exitOverride();

const command: Declare = (usage, summary, load, { reports = true } = {}) => {
  const declared = program
    .command(usage)
    .description(summary)
    .option('--root <dir>', "the team's root (default: .)")
    .option('--home <dir>', 'where the auditor keeps all that it writes (default: the root)')
    .action(async () => {
      const { run } = await load();
      process.exitCode = await run(declared.opts(), ...declared.args);
    });
  return reports ? declared.option('--json', 'print JSON, and nothing else') : declared;
};

for (const declare of [
  declareAudit,
  declareUnits,
  declareMonitor,
  declareWeb,
  declareSetup,
  declareHooks,
  declareChecks,
  declareLogs,
  declareReview,
])
  declare(command);

// `a7sus4 audit | head` is no error.
process.stdout.on('error', () => undefined);

program.parseAsync().catch((error: unknown) => {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  if (!(error instanceof CommanderError)) {
    const advice =
      error instanceof Refusal
        ? ''
        : '. Run `a7sus4 doctor` to look for the cause; A7_DEBUG=1 shows where it happened.';
    process.stderr.write(`a7sus4: ${(messageOf(error) + advice).split('\n').map(inert).join('\n')}\n`);
    if (process.env.A7_DEBUG) console.error(error);
  }
});

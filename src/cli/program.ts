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
import { createProgram, runProgram } from './shell.js';

const program = createProgram('a7sus4');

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

void runProgram(program, '. Run `a7sus4 doctor` to look for the cause; A7_DEBUG=1 shows where it happened.');

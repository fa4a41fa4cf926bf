import type { Declare } from '../options.js';

export function declareUnits(command: Declare): void {
  command(
    'preflight <id-or-brief>',
    'show how a brief is read, and whether it can be watched',
    () => import('../commands/preflight.js'),
  ).option('--layout <name>', 'use only this layout, by its name or its file');

  command(
    'layouts [name]',
    'list the layouts, or print one as a starting point',
    () => import('../commands/layouts.js'),
  ).option('--draft', 'print a configuration guessed from the files in the root');

  command('history [dir]', 'show what has been recorded', () => import('../commands/history.js')).option(
    '--all',
    'list every finding, however many are alike',
  );

  command(
    'show <id>',
    'show one unit: what was asked, what was seen, and what to do',
    () => import('../commands/show.js'),
  ).option('--now <time>', 'judge as of this time');

  command(
    'ack <id>',
    'acknowledge a unit: its verdict stays, and it leaves team-status',
    () => import('../commands/decide.js'),
  ).requiredOption('--reason <text>', 'why, for the record');

  command('override <id>', "replace a unit's verdict with your own", () => import('../commands/decide.js'))
    .requiredOption('--verdict <verdict>', 'PASS, PASS-with-deviation, PASS-with-anomaly or FAIL-silent-completion')
    .requiredOption('--reason <text>', 'why, for the record');
}

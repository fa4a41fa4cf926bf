import type { Declare } from '../options.js';

export function declareChecks(command: Declare): void {
  command(
    'check <capability> [dir]',
    'run one capability alone: units, logs, cross-agent or health',
    () => import('../commands/check.js'),
  )
    .option('--now <time>', 'check as of this time')
    .option('--all', 'list every finding, however many are alike');

  command(
    'trends [dir]',
    "draw the team's last five weeks, and test them for trends",
    () => import('../commands/trends.js'),
  )
    .option('--now <time>', 'end at this time')
    .option('--agent <name>', "only this agent's units")
    .option('--wave <name>', "only this wave's units");
}

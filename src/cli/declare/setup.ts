import type { Declare } from '../options.js';

export function declareSetup(command: Declare): void {
  command('init [dir]', "set the auditor up in a team's folder", () => import('../commands/init.js'))
    .option('--dry-run', 'say what would be written, and write nothing')
    .option('--hooks', "instead, show the hook settings for the agents' CLIs")
    .option('--write', "with --hooks: add them to the team's settings files");

  command(
    'demo [dir]',
    'audit a sample team of scripted agents, in a new temporary folder or an empty one',
    () => import('../commands/demo.js'),
  );
}

import { Option } from 'commander';
import type { Declare } from '../options.js';

export function declareReview(command: Declare): void {
  command('review [dir]', 'write and print the team review', () => import('../commands/review.js'))
    .option('--since <when>', 'the period: a duration back from now, or the time that it starts', '7d')
    .option('--now <time>', 'review as of this time');

  command(
    'export [dir]',
    'print the record as a dataset, one row for each unit',
    () => import('../commands/export.js'),
  ).addOption(new Option('--format <format>', 'default: jsonl').choices(['jsonl', 'csv']));

  command('compare <file>', "compare another auditor's export with the record", () => import('../commands/compare.js'))
    .option('--since <when>', 'only units that ended since this time, or within this duration')
    .option('--threshold <percent>', 'the coverage and agreement that the other auditor must reach', '95')
    .option('--min-units <count>', 'the fewest units that it must have audited', '1');

  command('replay [dir]', 'audit past states of the team, from git history', () => import('../commands/replay.js'))
    .option('--since <when>', 'only states since this time, or within this duration')
    .option('--split <commit-or-time>', 'compare the states before this change with those from it on')
    .option('--config <file>', 'show which verdicts this configuration would change')
    .option('--states <count>', 'audit at most this many states', '100');
}

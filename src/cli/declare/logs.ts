import type { Declare } from '../options.js';

export function declareLogs(command: Declare): void {
  command(
    'runs [path...]',
    "count what the agents' launches did and cost, from Claude Code transcripts and Codex rollouts",
    () => import('../commands/runs.js'),
  )
    .option('--since <when>', 'how far back, as a duration or a time', '1d')
    .option('--now <time>', 'count as of this time')
    .option('--all', 'list every launch, not only the latest');
}

import { Option } from 'commander';
import type { Declare } from '../options.js';

export function declareAudit(command: Declare): void {
  command('audit [dir]', 'judge every work unit once', () => import('../commands/audit.js'))
    .option('--layout <name>', 'use only this layout, by its name or its file')
    .option('--now <time>', 'judge as of this time')
    .option('--strict', 'also exit 1 on a deviation or an anomaly')
    .option('--record', 'record and route the results, as the monitor does')
    .option('--all', 'list every finding, however many are alike')
    .option('--since <time>', 'only units that reached their state since this time, or this long ago (7d)')
    .option('--agent <name>', "only this agent's units; may be repeated", (name, names?: string[]) => [
      ...(names ?? []),
      name,
    ])
    .addOption(
      new Option('--format <format>', 'what to print (default: text)').choices(['text', 'json', 'junit', 'github']),
    )
    .option('--html <file>', "also write the dashboard's views as one self-contained file");
}

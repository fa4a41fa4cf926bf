import { Option } from 'commander';
import type { Declare } from '../options.js';

export function declareMonitor(command: Declare): void {
  command('watch [dir]', 'run the monitor', () => import('../commands/watch.js'), { reports: false })
    .option('--stay-up', 'never exit unless told to: restart after a crash, a hang or a bad start')
    .addOption(new Option('--log <format>', 'default: text on a terminal, json otherwise').choices(['text', 'json']))
    .addOption(new Option('--supervised').hideHelp());

  command(
    'status [dir]',
    'say whether the monitor is alive, what it watches and what is due next',
    () => import('../commands/status.js'),
  );
}

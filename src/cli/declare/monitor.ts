import { Option } from 'commander';
import type { Declare } from '../options.js';
import { withServeFlags } from './web.js';

export function declareMonitor(command: Declare): void {
  const watch = command('watch [dir]', 'run the monitor', () => import('../commands/watch.js'), { reports: false })
    .option('--stay-up', 'never exit unless told to: restart after a crash, a hang or a bad start')
    .addOption(new Option('--log <format>', 'default: text on a terminal, json otherwise').choices(['text', 'json']))
    .addOption(new Option('--supervised').hideHelp());
  withServeFlags(watch.option('--serve', 'also serve the dashboard, /metrics and /healthz'));

  command(
    'status [dir]',
    'say whether the monitor is alive, what it watches and what is due next',
    () => import('../commands/status.js'),
  );
}

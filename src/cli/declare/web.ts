import { Option, type Command } from 'commander';
import type { Declare } from '../options.js';

const FLAGS = {
  '--port <number>': "the dashboard's port, or 0 for any that is free (default: 7744)",
  '--host <address>': 'the address to listen on; any but loopback needs a token (default: 127.0.0.1)',
  '--token <text>': 'what every request must present (default: $A7_TOKEN)',
};

/** The flags of `serve`. Given to `watch`, any of them means `--serve`. */
export function withServeFlags(command: Command): void {
  for (const [flag, help] of Object.entries(FLAGS)) command.addOption(new Option(flag, help).implies({ serve: true }));
}

export function declareWeb(command: Declare): void {
  withServeFlags(
    command(
      'serve [dir]',
      'serve the dashboard, /metrics and /healthz, read-only',
      () => import('../commands/serve.js'),
      { reports: false },
    ),
  );
}

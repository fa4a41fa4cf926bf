import type { Declare } from '../options.js';

export function declareLogs(command: Declare): void {
  void command;
}

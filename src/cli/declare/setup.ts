import type { Declare } from '../options.js';

export function declareSetup(command: Declare): void {
  void command;
}

import type { Declare } from '../options.js';

export function declareChecks(command: Declare): void {
  void command;
}

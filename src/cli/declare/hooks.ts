import type { Declare } from '../options.js';

export function declareHooks(command: Declare): void {
  void command;
}

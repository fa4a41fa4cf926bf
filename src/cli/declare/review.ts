import type { Declare } from '../options.js';

export function declareReview(command: Declare): void {
  void command;
}

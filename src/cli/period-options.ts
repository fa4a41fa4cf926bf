import { Refusal } from '../util/errors.js';
import { sinceTime } from '../text/time/since.js';

export const sinceOption = (written: string, now: number): number => sinceTime('--since', written, now);

export function countOption(flag: string, written: string): number {
  if (!/^[1-9]\d*$/.test(written))
    throw new Refusal(`${flag}: "${written}" is not a count. Give a whole number from 1.`);
  return Number(written);
}

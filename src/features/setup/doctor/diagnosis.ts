export type CheckName =
  'configuration' | 'layout' | 'git' | 'verify' | 'hooks' | 'procfile' | 'watching' | 'store' | 'monitor';

export interface Diagnosis {
  /** A `fault` keeps something that was set up from working. A `warning` may, or leaves something to be set up. */
  level: 'ok' | 'warning' | 'fault';
  message: string;
  /** How to fix it. The name is a key of `doctor --json`. */
  cure?: string;
}

export const ok = (message: string): Diagnosis => ({ level: 'ok', message });
export const warning = (message: string, fix: string): Diagnosis => ({ level: 'warning', message, cure: fix });
export const fault = (message: string, fix: string): Diagnosis => ({ level: 'fault', message, cure: fix });

/** Drops the entries that are false or undefined. */
export const present = (...all: (Diagnosis | false | undefined)[]): Diagnosis[] => all.flatMap((one) => one || []);

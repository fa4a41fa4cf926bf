export type CheckName = 'configuration' | 'layout' | 'hooks' | 'procfile' | 'watching' | 'store' | 'monitor';

export interface Diagnosis {
  /** A `fault` keeps something that was set up from working. A `warning` may, or leaves something to be set up. */
  level: 'ok' | 'warning' | 'fault';
  message: string;
  cure?: string;
}

export const ok = (message: string): Diagnosis => ({ level: 'ok', message });
export const warning = (message: string, cure: string): Diagnosis => ({ level: 'warning', message, cure });
export const fault = (message: string, cure: string): Diagnosis => ({ level: 'fault', message, cure });

/** The diagnoses whose conditions held. */
export const present = (...all: (Diagnosis | false | undefined)[]): Diagnosis[] => all.flatMap((one) => one || []);

/** The part of the configuration that verdicts depend on. Durations are in milliseconds. */
export interface JudgeSettings {
  agents?: string[];
  signalFloor: number;
  belowFloor?: 'refuse' | 'degrade';
  grace: number;
  stopGrace: number;
  stallAfter: number;
  chainWithin: number;
  mergeWithin: number;
  /** The team's own checks, of which only the names matter here. */
  verify?: Record<string, unknown>;
  rules: Partial<Record<string, 'on' | 'off'>>;
}

/** A test for the findings whose rule is not turned off. */
export const isTurnedOn =
  ({ rules }: Pick<JudgeSettings, 'rules'>) =>
  ({ code }: { code: string }): boolean =>
    rules[code] !== 'off';

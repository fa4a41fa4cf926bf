/** The part of the configuration that verdicts depend on. Durations are in milliseconds. */
export interface JudgeSettings {
  agents?: string[];
  signalFloor: number;
  belowFloor?: 'refuse' | 'degrade';
  grace: number;
  stopGrace: number;
  stallAfter: number;
  chainWithin: number;
}

export const CAUSES = ['execution', 'spec', 'boundary', 'systemic', 'infrastructure'] as const;
export type Cause = (typeof CAUSES)[number];

export const ACTION_OF = { 'team-status': 'fix-now', wiki: 'team-review', 'work-log': 'none' } as const;
export type Channel = keyof typeof ACTION_OF;

/** What a finding does to its unit: decides a verdict, explains a state, or neither. */
export type Effect = 'fail' | 'anomaly' | 'deviation' | 'state' | 'none';

/** The groups in which checks are scheduled, and run by hand. */
export const CAPABILITIES = ['units', 'logs', 'cross-agent', 'health'] as const;
export type Capability = (typeof CAPABILITIES)[number];

export const needsFixNow = ({ action, acknowledged }: { action: string; acknowledged?: boolean }): boolean =>
  action === 'fix-now' && !acknowledged;

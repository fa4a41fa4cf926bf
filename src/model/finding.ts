import { ACTION_OF, CODES, type Code } from './codes.js';
import type { Finding } from './report.js';

type Details = Omit<Finding, 'code' | 'cause' | 'channel' | 'action'>;

export function finding(code: Code, details: Details): Finding {
  const { cause, channel } = CODES[code];
  return { code, cause, channel, action: ACTION_OF[channel], ...details };
}

export const needsFixNow = ({ action, acknowledged }: Finding): boolean => action === 'fix-now' && !acknowledged;

import { LOG_CHECKS } from '../transcripts/checks.js';
import { growth } from './agents/growth.js';
import { scaffolds } from './agents/scaffold.js';
import { skillContracts } from './agents/skill-contract.js';
import { skillCopies } from './agents/skill-drift.js';
import type { Check } from './check.js';
import { locks } from './locks.js';
import { reopened } from './reopened.js';
import { scratch } from './scratch.js';
import { streaks } from './streaks.js';
import { trends } from './trends/check.js';
import { wiki } from './wiki/check.js';

export const CHECKS: readonly Check[] = [
  reopened,
  streaks,
  ...LOG_CHECKS,
  scaffolds,
  skillContracts,
  skillCopies,
  wiki,
  growth,
  locks,
  scratch,
  trends,
];

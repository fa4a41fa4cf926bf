import { transcripts } from '../transcripts/checks.js';
import { instructions } from './agents/growth.js';
import { scaffolds } from './agents/scaffold.js';
import { skillContracts } from './agents/skill-contract.js';
import { skillCopies } from './agents/skill-drift.js';
import type { TeamSource } from './check.js';
import { locks } from './locks.js';
import { reopened } from './reopened.js';
import { scratch } from './scratch.js';
import { streaks } from './streaks.js';
import { trends } from './trends/check.js';
import { wiki } from './wiki/check.js';

export const TEAM_SOURCES: readonly TeamSource[] = [
  reopened,
  streaks,
  transcripts,
  scaffolds,
  skillContracts,
  skillCopies,
  wiki,
  instructions,
  locks,
  scratch,
  trends,
];

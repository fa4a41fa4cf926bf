import { transcripts } from '../transcripts/team-source.js';
import { instructions } from './agents/instructions.js';
import { scaffolds } from './agents/scaffold.js';
import { skillContracts } from './agents/skill-contract.js';
import { skillCopies } from './agents/skill-copies.js';
import { emptyLayouts, otherTrackers, skippedFiles, statuses } from './coverage.js';
import type { TeamSource } from './source.js';
import { locks } from './locks.js';
import { reopened } from './reopened.js';
import { scratch } from './scratch.js';
import { streaks } from './streaks.js';
import { trends } from './trends/compare-windows.js';
import { wiki } from './wiki/broken-links.js';

export const TEAM_SOURCES: readonly TeamSource[] = [
  emptyLayouts,
  skippedFiles,
  statuses,
  otherTrackers,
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

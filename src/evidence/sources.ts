import type { CollectedEvidence } from '../judge/snapshot.js';
import type { Workspace } from '../workspace/workspace.js';
import type { CheckSource } from './checks/source.js';
import { FileSource } from './files/source.js';
import type { GitHistory } from './git/history.js';
import type { EvidenceSource } from './source.js';
import { TestRunSource } from './test-runs/source.js';
import { WorkSource } from './work/source.js';

export type EvidenceSources = { [Name in keyof Required<CollectedEvidence>]: EvidenceSource<CollectedEvidence[Name]> };

/** Every source of evidence on units, under the name by which rules find what it gave. */
export const createSources = (
  workspace: Workspace,
  git: GitHistory,
  work: WorkSource,
  checks: CheckSource,
): EvidenceSources => ({
  files: new FileSource(workspace, git, work),
  work,
  checks,
  testRun: new TestRunSource(work.view),
});

import type { TeamSource } from '../source.js';
import { agentFolders, INSTRUCTIONS } from './folders.js';

export const scaffolds: TeamSource<'scaffolds'> = {
  name: 'scaffolds',
  capability: 'cross-agent',
  collect: ({ workspace, now }) => ({
    folders: agentFolders(workspace).map((folder) => ({
      ...folder,
      // A file that cannot be looked at may well be there.
      hasInstructions: INSTRUCTIONS.some((name) => workspace.disk.locate(`${folder.path}/${name}`).kind !== 'absent'),
    })),
    now,
  }),
};

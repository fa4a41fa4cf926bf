import { join, resolve } from 'node:path';
import type { Config } from './schema.js';

export const IDENTITY = 'agent-A7sus4';
export const CONFIG_NAMES = ['a7sus4.yaml', 'a7sus4.yml'];

/** Absolute paths: the team's files, and where the auditor keeps its own. */
export interface Place {
  root: string;
  home: string;
}

export const statePath = ({ home }: Place, ...names: string[]): string => join(home, IDENTITY, 'state', ...names);

/** Everything that the auditor writes, and so never audits. */
export function ownPaths({ home }: Place, { history, workLog, wiki, teamStatus }: Config['channels']): string[] {
  return [IDENTITY, history, workLog, wiki, teamStatus].map((path) => resolve(home, path));
}

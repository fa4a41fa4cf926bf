// Where a team's root is, when the user has named none.
import fs from 'node:fs';
import { loadConfig } from '../config/load.js';
import type { Place } from '../config/places.js';
import { counterpartIn, inMainCheckout, isTeamFolder, teamAbove } from '../evidence/hooks/home.js';
import { briefFiles } from '../workspace/find-briefs.js';
import { hasItsFolders } from '../workspace/layouts.js';
import { Workspace } from '../workspace/workspace.js';
import { placeOf } from './context.js';

function doesLayoutFit(place: Place): boolean {
  const { chosen, disk } = new Workspace(place, loadConfig(place));
  return chosen.layouts.some((layout) => hasItsFolders(layout, disk) || briefFiles(disk, layout).length > 0);
}

/** The working folder or, if no layout fits it, the nearest team's folder above it in the same checkout. */
export function findRoot(home?: string): string {
  const here = fs.realpathSync('.');
  const above = isTeamFolder(here) ? undefined : teamAbove(here);
  return above === undefined || doesLayoutFit(placeOf(here, home)) ? '.' : above;
}

/** The same for the gate. From a linked worktree it is in the main checkout, and `worktree` is its counterpart here. */
export function findMainRoot(): { root: string; worktree?: string } {
  const found = fs.realpathSync(findRoot());
  const mirrored = inMainCheckout(found);
  if (mirrored === undefined) return { root: found };
  // The team's files may be in the main checkout alone.
  const root = isTeamFolder(mirrored) ? mirrored : (teamAbove(mirrored) ?? mirrored);
  return fs.existsSync(root) ? { root, worktree: counterpartIn(found, root) } : { root: found };
}

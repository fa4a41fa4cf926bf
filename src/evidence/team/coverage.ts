// Evidence of work that the layouts do not see.
import { claimsByStatus, patternsOf, type FileRule, type Layout } from '../../layouts/layout.js';
import { holdsMany } from '../../layouts/parts.js';
import { leadsTo } from '../../layouts/pattern.js';
import { readTaskLines } from '../../text/checklist.js';
import { groupBy } from '../../util/collections.js';
import { briefFiles, firstUnitIn } from '../../workspace/find-briefs.js';
import { builtInsLeftOut, detectedFolders } from '../../workspace/layouts.js';
import { foldersOf } from '../../workspace/listing.js';
import { lookedFor } from '../../workspace/no-layout.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { TeamSource } from './source.js';

/** Whether the layout has a folder to put a first brief in. The root does not count, since it is always there. */
const hasPlaceForBriefs = ({ disk }: Workspace, layout: Layout): boolean =>
  detectedFolders(layout, disk).length > 0 ||
  patternsOf(layout, 'brief').some(
    (pattern) =>
      pattern.folders[0]?.literal && foldersOf(disk, { ...pattern, folders: literalStart(pattern) }).length > 0,
  );

function literalStart<Folder extends { literal: boolean }>({ folders }: { folders: Folder[] }): Folder[] {
  const end = folders.findIndex(({ literal }) => !literal);
  return end < 0 ? folders : folders.slice(0, end);
}

export const emptyLayouts: TeamSource<'empty-layouts'> = {
  name: 'empty-layouts',
  capability: 'units',
  collect({ workspace, units, now }) {
    const withUnits = new Set(units.map(({ layout }) => layout));
    const unitFiles = new Set(units.map(({ brief }) => brief));
    const layouts = workspace
      .layouts()
      .filter((layout) => !withUnits.has(layout.name) && workspace.unreadableFoldersOf(layout).length === 0)
      .map((layout) => ({
        name: layout.name,
        lookedFor: lookedFor(layout),
        files: briefFiles(workspace.disk, layout, (path) => !unitFiles.has(path)),
        hasPlaceForBriefs: hasPlaceForBriefs(workspace, layout),
      }));
    return { layouts, teamHasUnits: units.length > 0, now };
  },
};

/** A list of tasks in Markdown that has no ticked box claims nothing, and may be any other document. */
function mayHoldClaims({ disk }: Workspace, path: string): boolean {
  const entry = disk.look(path);
  if (!/\.md$/i.test(path) || entry.kind !== 'file') return true;
  return readTaskLines(disk.readSmall(entry)?.text ?? '', 1).some(({ done }) => done);
}

export const skippedFiles: TeamSource<'skipped-files'> = {
  name: 'skipped-files',
  capability: 'units',
  collect({ workspace, units, now }) {
    const { disk, chosen } = workspace;
    const withUnits = new Set(units.map(({ layout }) => layout));
    const unitFiles = new Set(units.map(({ brief }) => brief));
    const empty = workspace.layouts().filter(({ name }) => !withUnits.has(name));
    const layouts = chosen.layouts
      .filter((layout) => !empty.includes(layout))
      .map((layout) => {
        // A rule with a `where` expects to pass over files.
        // So does one with a file for each agent, which is empty while that agent is idle.
        const isSlot = (rule: FileRule, path: string): boolean => rule.under !== undefined && /<[^/]*$/.test(path);
        const rules = layout.rules.filter(
          (rule) => !rule.where && rule.path.some((path) => holdsMany(rule, path) && !isSlot(rule, path)),
        );
        const files = briefFiles(disk, { ...layout, rules }, (path) => !unitFiles.has(path));
        return {
          name: layout.name,
          files: files.filter((path) => mayHoldClaims(workspace, path) && !firstUnitIn(disk, layout, [path])),
        };
      });
    return { layouts, now };
  },
};

export const statuses: TeamSource<'statuses'> = {
  name: 'statuses',
  capability: 'units',
  collect({ workspace, units }) {
    const byLayout = groupBy(units, ({ layout }) => layout);
    return workspace.chosen.layouts.filter(claimsByStatus).map(({ name, claim }) => {
      const all = byLayout.get(name) ?? [];
      // Only these are looked up, since the files of a unit that has ended would have to be read again.
      const waiting = all.filter(({ state }) => state !== 'judged' && state !== 'withdrawn');
      const unclaimed = [...new Set(waiting.flatMap(({ id }) => workspace.units.keysWithId(id)))]
        .flatMap((key) => (key.startsWith(`${name}:`) && workspace.units.get(key)) || [])
        .filter(({ statusReports, unreadable }) => statusReports.length + unreadable.length === 0);
      return { layout: name, isOnlyClaim: claim.length === 1, total: all.length, unclaimed };
    });
  },
};

export const otherTrackers: TeamSource<'other-trackers'> = {
  name: 'other-trackers',
  capability: 'health',
  collect({ workspace: { disk, chosen, files }, now }) {
    const named = chosen.layouts.flatMap((layout) => patternsOf(layout)).filter(({ folders }) => folders[0]?.literal);
    const trackers = builtInsLeftOut(chosen, disk).flatMap((layout) => {
      const unread = briefFiles(disk, layout, (path) => files.matches(path).length === 0);
      const brief = firstUnitIn(disk, layout, unread)?.brief.path;
      const folders = detectedFolders(layout, disk);
      const isRead = folders.some((folder) => named.some((pattern) => leadsTo(pattern, folder)));
      const path = brief ?? (isRead ? undefined : folders[0]);
      return path === undefined ? [] : { name: layout.name, path };
    });
    return { trackers, now };
  },
};

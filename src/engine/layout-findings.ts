import { settleTime } from '../judge/settle.js';
import type { TeamFinding } from '../model/problem.js';
import { isTurnedOn } from '../model/settings.js';
import { runRules, runTimedRules } from '../rules/run.js';
import { raisedOn } from '../rules/traits.js';
import type { Store } from '../store/store.js';
import { dueAfterJumps } from '../util/time.js';
import { compare } from '../util/words.js';
import { Engine } from './engine.js';

/** The findings that come from the layouts' files or from git and belong to no unit, and when time alone could add one. */
export function layoutFindings(
  { workspace, git, checkout }: Engine,
  store: Store,
  now: number,
  live: boolean,
): { found: TeamFinding[]; recheckAt?: number } {
  const { files, config } = workspace;
  const wait = live ? settleTime(config) : 0;
  const { failure } = git.repository;
  const unreadable = [...files.unreadableFolders, ...(failure === undefined ? [] : [{ path: '.git', cause: failure }])];
  const all = unreadable.flatMap((folder) =>
    runRules('unreadableFile', folder).map((finding) => ({ finding, since: now, raiseAt: now })),
  );
  for (const [layout, assembler] of files.assemblers) {
    for (const { file, keys, problem } of workspace.unreadableFoldersOf(layout).length > 0 ? [] : assembler.orphans()) {
      if (keys.some((key) => store.units.has(`${layout.name}:${key}`))) continue;
      // Its brief may be a moment behind it.
      const raiseAt = live && file.time <= now + wait ? file.time + wait : now;
      if (problem && keys.length === 0)
        all.push(...runRules('unreadableFile', problem).map((finding) => ({ finding, since: file.time, raiseAt })));
      else if (layout.orphans) all.push(...runTimedRules('orphan', file).map((found) => ({ ...found, raiseAt })));
    }
    if (!layout.idle || !assembler.hasBriefs) continue;
    const stallsAt = (at: number): number => dueAfterJumps(store.meta.get('jumps') ?? [], at, at + config.stallAfter);
    const units = checkout.unitsOf(layout.name);
    const onBoard = units
      ? runTimedRules('board', { units, stallsAt })
      : store.alerts
          .ofTeam()
          .filter(raisedOn('board'))
          .map(({ findings: [finding], openedAt }) => ({ finding, since: openedAt }));
    all.push(...onBoard.map((found) => ({ ...found, raiseAt: found.since })));
  }
  const later = all.filter(({ raiseAt }) => raiseAt > now);
  return {
    found: all
      .filter(({ finding, raiseAt }) => raiseAt <= now && isTurnedOn(config)(finding))
      .sort((a, b) => compare(a.finding.subject ?? '', b.finding.subject ?? '')),
    recheckAt: later.length > 0 ? later.reduce((first, { raiseAt }) => Math.min(first, raiseAt), Infinity) : undefined,
  };
}

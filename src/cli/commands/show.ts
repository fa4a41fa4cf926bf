import { Assessor, shownResult } from '../../engine/assessor.js';
import { layoutsInUse } from '../../engine/audit.js';
import { Refusal } from '../../util/errors.js';
import { loadConfig } from '../../config/load.js';
import { Workspace } from '../../workspace/workspace.js';
import { pageBlocks, unitPage } from '../../report/unit-page.js';
import { adviceOn } from '../../features/advice/stored.js';
import { choose, timeOption } from '../choose.js';
import { placeOf, type CommonOptions } from '../options.js';
import { print, printJson, withProgress } from '../output.js';
import { withStore } from '../with-store.js';

export async function run(options: CommonOptions & { now?: string }, name = ''): Promise<number> {
  const place = placeOf(options);
  const now = timeOption('--now', options.now);
  const workspace = new Workspace(place, loadConfig(place));
  await withProgress((progress) => workspace.scan('all', progress));
  workspace.takeDirty();

  const { unit, revisions, advice } = await withStore(place, 'read', (store) => {
    layoutsInUse(workspace, store);
    const assessor = new Assessor(workspace, store, now, false);
    const present = Array.from(workspace.units.all(), ({ key, id, layout, brief }) => ({
      key,
      id,
      layout,
      brief: brief.path,
    }));
    const removed = assessor.removedKeys().flatMap((key) => {
      const recorded = store.units.get(key);
      return recorded ? [{ key, ...recorded.judgment.assessment }] : [];
    });
    const { key } = choose(name, [...present, ...removed], '`a7sus4 audit --json` lists them.');
    return {
      unit: shownResult(assessor.unit(key)),
      revisions: store.units.revisions(key),
      advice: adviceOn(store, key),
    };
  });
  if (!unit) throw new Refusal(`There is no unit "${name}".`);
  if (options.json) printJson({ ...unit, revisions, advice });
  else print(pageBlocks(unitPage(unit, { revisions, advice })));
  return 0;
}

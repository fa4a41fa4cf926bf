import { Assessor, shownResult } from '../../audit/assessor.js';
import { layoutsInUse } from '../../audit/once.js';
import { Refusal } from '../../model/errors.js';
import { loadConfig } from '../../observe/config.js';
import { Team } from '../../observe/team.js';
import { unitStory } from '../../report/unit.js';
import { adviceOn } from '../../review/advice.js';
import { choose, timeOption } from '../choose.js';
import { placeOf, type CommonOptions } from '../options.js';
import { print, printJson, withProgress } from '../output.js';
import { withStore } from '../with-store.js';

export async function run(options: CommonOptions & { now?: string }, name = ''): Promise<number> {
  const place = placeOf(options);
  const now = timeOption('--now', options.now);
  const team = new Team(place, loadConfig(place));
  await withProgress((progress) => team.scan('all', progress));
  team.takeDirty();

  const { unit, revisions, advice } = await withStore(place, 'read', (store) => {
    layoutsInUse(team, store);
    const assessor = new Assessor(team, store, now, false);
    const present = Array.from(team.roster.all(), ({ key, id, layout, brief }) => ({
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
  else print(unitStory(unit, revisions, advice));
  return 0;
}

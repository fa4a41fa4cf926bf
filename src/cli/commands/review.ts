import { withStore } from '../../app/with-store.js';
import { loadConfig } from '../../config/load.js';
import { auditOnce } from '../../engine/audit.js';
import { Engine } from '../../engine/engine.js';
import { gatherReview, publishReview } from '../../features/review/gather.js';
import { isSelfAlert } from '../../rules/traits.js';
import { placeFrom, sinceOption, timeOption, type CommonOptions } from '../options.js';
import { print, printJson, withProgress } from '../output.js';

export async function run(options: CommonOptions & { since: string; now?: string }, dir?: string): Promise<number> {
  const place = placeFrom(options, dir);
  const now = timeOption('--now', options.now);
  const since = sinceOption(options.since, now);
  const engine = new Engine(place, loadConfig(place));
  const { workspace } = engine;
  const review = await withStore(place, 'read', async (store) => {
    const { units, findings } = await withProgress((progress) => auditOnce(engine, store, now, progress));
    // Only a monitor can raise these, so a fresh audit does not find them.
    const ownTroubles = store.alerts.ofTeam().flatMap(({ code, findings }) => (isSelfAlert({ code }) ? findings : []));
    return gatherReview({ workspace, store, units, now, recording: false }, [...findings, ...ownTroubles], since);
  });
  const { file, blocks } = await withStore(place, 'open', (store) => publishReview(workspace, store, review));
  if (options.json) printJson({ schemaVersion: 1, file, ...review });
  else print([...blocks, { paragraph: { text: `Written to ${file}`, tone: 'faint' } }]);
  return 0;
}

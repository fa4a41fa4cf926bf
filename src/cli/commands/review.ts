import { isSelfAlert } from '../../rules/traits.js';
import { auditOnce } from '../../engine/audit.js';
import { loadConfig } from '../../config/load.js';
import { Workspace } from '../../workspace/workspace.js';
import { sinceOption } from '../period-options.js';
import { gatherReview, publishReview } from '../../features/review/gather.js';
import { timeOption } from '../choose.js';
import { placeOf, type CommonOptions } from '../options.js';
import { print, printJson, withProgress } from '../output.js';
import { withStore } from '../with-store.js';

export async function run(options: CommonOptions & { since: string; now?: string }, dir?: string): Promise<number> {
  const place = placeOf(options, dir);
  const now = timeOption('--now', options.now);
  const since = sinceOption(options.since, now);
  const workspace = new Workspace(place, loadConfig(place));
  const review = await withStore(place, 'read', async (store) => {
    const { units, findings } = await withProgress((progress) => auditOnce(workspace, store, now, progress));
    // Only a monitor can raise these, so a fresh audit does not find them.
    const ownTroubles = store.alerts.ofTeam().flatMap(({ code, findings }) => (isSelfAlert({ code }) ? findings : []));
    return gatherReview({ workspace, store, units, now, recording: false }, [...findings, ...ownTroubles], since);
  });
  const { file, blocks } = await withStore(place, 'open', (store) => publishReview(workspace, store, review));
  if (options.json) printJson({ schemaVersion: 1, file, ...review });
  else print([...blocks, { paragraph: { text: `Written to ${file}`, tone: 'faint' } }]);
  return 0;
}

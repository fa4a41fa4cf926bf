import { auditOnce } from '../../audit/once.js';
import { loadConfig } from '../../observe/config.js';
import { Team } from '../../observe/team.js';
import { sinceOption } from '../../review/options.js';
import { gatherReview, publishReview } from '../../review/team/review.js';
import { timeOption } from '../choose.js';
import { placeOf, type CommonOptions } from '../options.js';
import { print, printJson, withProgress } from '../output.js';
import { withStore } from '../with-store.js';

export async function run(options: CommonOptions & { since: string; now?: string }, dir?: string): Promise<number> {
  const place = placeOf(options, dir);
  const now = timeOption('--now', options.now);
  const since = sinceOption(options.since, now);
  const team = new Team(place, loadConfig(place));
  const review = await withStore(place, 'read', async (store) => {
    const { units, findings } = await withProgress((progress) => auditOnce(team, store, now, progress));
    // Only a monitor can raise these, so a fresh audit does not find them.
    const ownTroubles = store.alerts.ofTeam().flatMap(({ code, findings }) => (code === 'self-alert' ? findings : []));
    return gatherReview({ team, store, units, now, recording: false }, [...findings, ...ownTroubles], since);
  });
  const { file, blocks } = await withStore(place, 'open', (store) => publishReview(team, store, review));
  if (options.json) printJson({ schemaVersion: 1, file, ...review });
  else print([...blocks, { paragraph: { text: `Written to ${file}`, tone: 'faint' } }]);
  return 0;
}

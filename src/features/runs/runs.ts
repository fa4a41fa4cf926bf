import { launchesIn } from '../../evidence/transcripts/launches.js';
import { PriceList } from '../../evidence/transcripts/prices.js';
import { transcriptsOf } from '../../evidence/transcripts/transcripts.js';
import type { Progress } from '../../util/yield.js';
import type { Workspace } from '../../workspace/workspace.js';
import { countRuns, type Runs } from './totals.js';

/** What the launches that began in a period did. The team must have been scanned. */
export async function runsOf(workspace: Workspace, since: number, until: number, progress?: Progress): Promise<Runs> {
  const found = await transcriptsOf(workspace).look({ since, progress });
  const sessions = Array.from(found.transcripts.values(), ({ session }) => session);
  const own = sessions.filter(({ isForeign }) => !isForeign);
  const launches = launchesIn(found, workspace, until).filter(({ startedAt }) => startedAt >= since);
  return countRuns(launches, new PriceList(workspace.config.logs.prices), {
    since,
    until,
    sources: {
      transcripts: own.length,
      otherProjects: sessions.length - own.length,
      older: found.older,
      unknownLines: own.reduce((sum, { unknownLines }) => sum + unknownLines, 0),
      malformedLines: own.reduce((sum, { malformedLines }) => sum + malformedLines, 0),
      bytesRead: found.bytesRead,
      unreadable: found.problems,
    },
  });
}

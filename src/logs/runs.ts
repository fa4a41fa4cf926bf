import type { Progress } from '../observe/breath.js';
import type { Team } from '../observe/team.js';
import { countRuns, type Runs } from '../report/runs-data.js';
import { PriceList } from '../rules/cost.js';
import { launchesIn } from './launches.js';

/** What the launches that began in a period did. The team must have been scanned. */
export async function runsOf(team: Team, since: number, until: number, progress?: Progress): Promise<Runs> {
  const found = await team.transcripts.look({ since, progress });
  const sessions = Array.from(found.transcripts.values(), ({ session }) => session);
  const own = sessions.filter(({ isForeign }) => !isForeign);
  const launches = launchesIn(found, team, until).filter(({ startedAt }) => startedAt >= since);
  return countRuns(launches, new PriceList(team.config.logs.prices), {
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

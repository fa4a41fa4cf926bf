import fs from 'node:fs';
import { loadConfig } from '../config/load.js';
import { LAUNCH_LOG } from '../evidence/transcripts/launch-log.js';
import { userPath } from '../evidence/transcripts/path-mapper.js';
import { runsReport } from '../features/runs/report.js';
import { runsOf } from '../features/runs/runs.js';
import { Refusal } from '../util/errors.js';
import { Workspace } from '../workspace/workspace.js';
import type { AppContext, Printable } from './context.js';

/** Counts the launches of a period, from the transcripts that are `given` or else those that are configured. */
export async function runs(
  { place, progress }: AppContext,
  given: string[],
  { since, now, all }: { since: number; now: number; all?: boolean },
): Promise<Printable> {
  const config = loadConfig(place);
  const named = given.length > 0 ? given.map((path) => userPath('.', path)) : config.logs.paths;
  const paths = fs.existsSync(userPath(place.root, LAUNCH_LOG)) ? [...named, LAUNCH_LOG] : named;
  const missing = paths.map((path) => userPath(place.root, path)).filter((path) => !fs.existsSync(path));
  if (paths.length === 0) {
    throw new Refusal(
      'No transcripts were named. Give their folders, as in `a7sus4 runs ~/.claude/projects ~/.codex/sessions`, or set logs.paths in a7sus4.yaml.',
    );
  }
  if (missing.length === paths.length || (given.length > 0 && missing.length > 0)) {
    const hint = given.length > 0 ? 'Give a transcript, or a folder of them' : 'Correct logs.paths in a7sus4.yaml';
    throw new Refusal(`There is no file or folder ${missing.join(', ')}. ${hint}.`);
  }

  const workspace = new Workspace(place, { ...config, logs: { ...config.logs, paths } });
  await workspace.refresh({ scan: 'names', progress });
  const json = await runsOf(workspace, since, now, progress);
  return { json, blocks: runsReport(json, { all }) };
}

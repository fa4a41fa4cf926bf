import fs from 'node:fs';
import { loadConfig } from '../../config/load.js';
import { LAUNCH_LOG } from '../../evidence/transcripts/launch-log.js';
import { userPath } from '../../evidence/transcripts/path-mapper.js';
import { runsReport } from '../../features/runs/report.js';
import { runsOf } from '../../features/runs/runs.js';
import { Refusal } from '../../util/errors.js';
import { Workspace } from '../../workspace/workspace.js';
import { placeFrom, sinceOption, timeOption, type CommonOptions } from '../options.js';
import { print, printJson, withProgress } from '../output.js';

interface Options extends CommonOptions {
  since: string;
  now?: string;
  all?: boolean;
}

export async function run(options: Options, ...given: string[]): Promise<number> {
  const place = placeFrom(options);
  const config = loadConfig(place);
  const now = timeOption('--now', options.now);
  const since = sinceOption(options.since, now);
  const named = given.length > 0 ? given.map((path) => userPath('.', path)) : config.logs.paths;
  const paths = fs.existsSync(userPath(place.root, LAUNCH_LOG)) ? [...named, LAUNCH_LOG] : named;
  const missing = paths.map((path) => userPath(place.root, path)).filter((path) => !fs.existsSync(path));
  if (paths.length === 0) {
    throw new Refusal(
      'No transcripts were named. Give their folders, as in `a7sus4 runs ~/.claude/projects ~/.codex/sessions`, or set logs.paths in a7sus4.yaml.',
    );
  }
  if (missing.length === paths.length || (given.length > 0 && missing.length > 0)) {
    const cure = given.length > 0 ? 'Give a transcript, or a folder of them' : 'Correct logs.paths in a7sus4.yaml';
    throw new Refusal(`There is no file or folder ${missing.join(', ')}. ${cure}.`);
  }

  const workspace = new Workspace(place, { ...config, logs: { ...config.logs, paths } });
  const runs = await withProgress(async (progress) => {
    await workspace.refresh({ scan: 'names', progress });
    return runsOf(workspace, since, now, progress);
  });
  if (options.json) printJson(runs);
  else print(runsReport(runs, options));
  return 0;
}

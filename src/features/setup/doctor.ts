import { relative } from 'node:path';
import type { Place } from '../../config/places.js';
import type { Config } from '../../config/schema.js';
import { messageOf, Refusal } from '../../util/errors.js';
import { openSqlite } from '../../util/sqlite.js';
import { formatTime } from '../../util/time.js';
import { count } from '../../util/words.js';
import { liveness } from '../../store/heartbeat.js';
import type { Progress } from '../../util/yield.js';
import { findConfig, loadConfig } from '../../config/load.js';
import { Workspace } from '../../workspace/workspace.js';
import { isLocked } from '../../store/lock.js';
import { tryChecks } from './doctor/checks.js';
import { whyNotRunnable, type Environment } from './doctor/runnable.js';
import { fault, ok, present, warning, type CheckName, type Diagnosis } from './doctor/diagnosis.js';
import { checkGit } from './doctor/git.js';
import { checkHooks } from './doctor/hooks.js';
import { checkProcfile } from './doctor/procfile.js';
import { checkStore } from './doctor/store.js';
import { checkWatching, watchFacts } from './doctor/watching.js';

export type CheckResult = { check: CheckName } & Diagnosis;

function checkConfig(place: Place, { notify }: Config, env: Environment): Diagnosis[] {
  const file = findConfig(place);
  const program = notify.command?.slice(0, 1);
  const why = program && whyNotRunnable({ before: program, args: [] }, place.root, env);
  if (why !== undefined) return [fault(`notify.command cannot run: ${why}.`, 'Correct it, or make it executable.')];
  return [
    ok(
      file === undefined
        ? 'There is no a7sus4.yaml, so the defaults apply.'
        : `${relative(place.root, file)} is valid.`,
    ),
  ];
}

function checkLayouts(workspace: Workspace): Diagnosis[] {
  const layouts = workspace.layouts();
  if (layouts.length === 0)
    return [
      fault(
        `No layout fits ${workspace.place.root}.`,
        "Give the team's root, or run `a7sus4 init`. `a7sus4 audit` lists what is looked for.",
      ),
    ];
  const units = workspace.units.all();
  return layouts.flatMap((layout) => {
    const own = units.filter((unit) => unit.layout === layout.name);
    const problems = [...workspace.unreadableFoldersOf(layout), ...own.flatMap((unit) => unit.unreadable)];
    const [first] = problems;
    return present(
      own.length > 0
        ? ok(`${layout.name}: ${count(own.length, 'unit')}.`)
        : warning(`${layout.name}: no brief was found.`, 'If there are some, check the root and the layout.'),
      first &&
        warning(
          `${layout.name}: ${count(problems.length, 'path')} cannot be read, such as ${first.path}: ${first.cause.replace(/\.$/, '')}.`,
          '`a7sus4 audit` lists them all.',
        ),
    );
  });
}

function checkMonitor(place: Place): Diagnosis {
  const { alive, reason = '', heartbeatAt, stoppedAt, trouble, watching, pid = 0 } = liveness(place, Date.now());
  const last = heartbeatAt === null ? '' : ` Its last cycle finished at ${formatTime(heartbeatAt)}.`;
  if (alive) return ok(`It is alive (pid ${pid}).${last}`);
  if (!isLocked(place)) {
    const start = 'Start it with `a7sus4 watch --stay-up`, or with the Procfile.';
    return (pid === 0 || stoppedAt ? warning : fault)(reason + last, start);
  }
  if (trouble !== undefined) return fault(reason, 'Fix that. It keeps trying, and will catch up.');
  if (!watching || stoppedAt) return warning(reason, 'Wait for it, or for whatever else is recording here.');
  return fault(reason + last, `End process ${pid} and start it again. With --stay-up, that happens by itself.`);
}

/** Turns an error into a fault. The last sentence of a refusal is its fix. */
function diagnosisOf(error: unknown): Diagnosis {
  const text = messageOf(error);
  if (!(error instanceof Refusal)) return fault(`It could not be checked: ${text}.`, 'Fix that, and run this again.');
  const [, message, fix] = /^(.*\.)\s+([A-Z].*)$/s.exec(text) ?? [];
  return { level: 'fault', message: message ?? text, cure: fix };
}

/** Checks everything that the auditor depends on, and changes nothing. A check that fails does not stop the others. */
export async function diagnose(place: Place, env: Environment, progress?: Progress): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  const runCheck = async (name: CheckName, check: () => Diagnosis[] | Promise<Diagnosis[]>): Promise<void> => {
    try {
      results.push(...(await check()).map((one) => ({ check: name, ...one })));
    } catch (error) {
      results.push({ check: name, ...diagnosisOf(error) });
    }
  };
  let config: Config | undefined;
  let workspace: Workspace | undefined;

  await runCheck('configuration', () => checkConfig(place, (config = loadConfig(place)), env));
  await runCheck('layout', async () => {
    if (!config) return [warning('It cannot be checked without the configuration.', 'Correct that first.')];
    const scanned = new Workspace(place, config);
    await scanned.refresh({ scan: 'all', progress });
    return checkLayouts((workspace = scanned));
  });
  await runCheck('git', async () => [await checkGit(place.root)]);
  await runCheck('verify', () => (config ? tryChecks(place, config) : []));
  await runCheck('hooks', () => checkHooks(place, workspace, env));
  await runCheck('procfile', () => checkProcfile(place, env));
  await runCheck('watching', () => [
    checkWatching(workspace?.files.folders.length ?? 0, config?.poll, watchFacts(place.root)),
  ]);
  let hasSqlite = false;
  await runCheck('store', () => {
    // The addon is loaded only when a database is opened, and the team may have none yet.
    openSqlite(':memory:').close();
    hasSqlite = true;
    return checkStore(place);
  });
  await runCheck('monitor', () => [
    hasSqlite ? checkMonitor(place) : warning('It cannot be checked without SQLite.', 'Fix that first.'),
  ]);
  return results;
}

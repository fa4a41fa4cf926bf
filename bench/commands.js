// The commands that run once and end.
import fs from 'node:fs';
import path from 'node:path';
import { BARE_PARSE, BIN, FLOOR, medians, relative, run, time } from './measure.js';
import { Team } from './team.js';
import { writeTranscripts } from './transcripts.js';

async function report(args, file) {
  const stdout = fs.openSync(file, 'w');
  const usage = await run([BIN, ...args, '--json'], { stdout }).finally(() => fs.closeSync(stdout));
  return { ...usage, json: JSON.parse(fs.readFileSync(file, 'utf8')) };
}

export async function checkedAudit(team, folder, args = []) {
  const { json, ...usage } = await report(['audit', team.root, ...args], path.join(folder(), 'report.json'));
  team.check(json);
  return usage;
}

export async function audit({ scaled, runs, folder }) {
  const team = new Team(folder()).history(scaled(10_000));
  const figures = await medians(runs, async () => ({
    baseline: (await run([FLOOR, team.root])).ms,
    ...(await checkedAudit(team, folder)),
  }));
  return [relative('Cold `audit --json` of the large team', figures, 'the floor', 3, 300)];
}

export async function tenfold({ scaled, runs, folder }) {
  const [team, tenTimes] = [10_000, 100_000].map((units) => new Team(folder()).history(scaled(units)));
  const figures = await medians(runs, async () => ({
    baseline: (await checkedAudit(team, folder)).ms,
    ...(await checkedAudit(tenTimes, folder)),
  }));
  return [relative('Ten times the large team', figures, 'the large team', 11, 1024)];
}

export async function backlog({ runs, folder, backlogProject, backlogCommand }) {
  const measure = '`audit` of a Backlog.md project';
  if (!backlogProject) return [{ measure, result: 'skipped: give --backlog-project', target: '0.6×' }];
  const root = folder();
  fs.cpSync(path.join(backlogProject, 'backlog'), path.join(root, 'backlog'), {
    recursive: true,
    preserveTimestamps: true,
  });
  const settings = path.join(root, 'backlog/config.yml');
  const others = fs.readFileSync(settings, 'utf8').replace(/^(remote_operations|check_active_branches):.*\n/gm, '');
  fs.writeFileSync(settings, `${others}\nremote_operations: false\ncheck_active_branches: false\n`);
  const figures = await medians(runs, async () => ({
    baseline: await time(backlogCommand, ['overview'], { cwd: root }),
    ms: await time(process.execPath, [BIN, 'audit', root]),
  }));
  return [relative(measure, figures, '`backlog overview`', 0.6)];
}

export async function hook({ runs, folder, scaled }) {
  const { root } = new Team(folder());
  const input = JSON.stringify({
    hook_event_name: 'Stop',
    session_id: 's',
    cwd: root,
    last_assistant_message: 'Done.',
  });
  const each = scaled(10);
  // One start of Node is too short to time alone, so a run is the median of several.
  const figures = await medians(runs, () =>
    medians(each, async () => ({
      baseline: await time(process.execPath, ['-e', '0'], { input }),
      ms: await time(process.execPath, [BIN, 'hook', '--unit', 'T-1'], { input }),
    })),
  );
  const receipts = fs.readdirSync(path.join(root, 'agent-A7sus4/state/receipts')).length;
  if (receipts < Math.min(runs * each, 10)) throw new Error(`The hooks left only ${receipts} receipts.`);
  return [relative('`a7sus4 hook`', figures, '`node -e 0`', 1.3)];
}

export async function runs({ scaled, runs, folder }) {
  const [team, logs] = [new Team(folder()).history(100), folder()];
  const launches = writeTranscripts(team, logs, scaled(1000) * 1e6);
  team.write('a7sus4.yaml', `logs:\n  paths: [${JSON.stringify(logs)}]\n`);
  const figures = await medians(runs, async () => {
    const baseline = (await run([BARE_PARSE, logs])).ms;
    const { json, ...usage } = await report(
      ['runs', '--root', team.root, '--since', '7d'],
      path.join(folder(), 'runs.json'),
    );
    if (json.launches.length !== launches) throw new Error(`${json.launches.length} launches, not ${launches}`);
    return { baseline, ...usage };
  });
  return [relative('`runs` over 1 GB of transcripts', figures, 'bare `JSON.parse`', 1.5, 200)];
}

// Declares every command and its flags, in the order of the help text.
import { Option, type Command } from 'commander';
import type { OpenOptions } from '../app/context.js';
import type { Stop } from '../app/gate-stop.js';
import { createProgram, runProgram, type Run } from './run-program.js';
import { teamNamed } from './team-named.js';

const program = createProgram('a7sus4');

/** Declares a command, whose code is loaded only when it runs. One that `reports` takes `--json`. */
function command(usage: string, summary: string, load: () => Promise<{ run: Run }>, { reports = true } = {}): Command {
  const declared = program
    .command(usage)
    .description(summary)
    .option('--root <dir>', "the team's root (default: ., or the nearest team above it)")
    .option('--home <dir>', 'where the auditor keeps all that it writes (default: the root)')
    .action(async () => {
      const { run } = await load();
      const { root, home } = declared.opts<typeof teamNamed>();
      const dir = declared.args[declared.registeredArguments.findIndex((one) => one.name() === 'dir')];
      Object.assign(teamNamed, { root: dir ?? root, home });
      process.exitCode = await run(declared.opts(), ...declared.args);
    });
  return reports ? declared.option('--json', 'print JSON, and nothing else') : declared;
}

const SERVE_FLAGS = {
  '--port <number>': "the dashboard's port, or 0 for any that is free (default: 7744)",
  '--host <address>': 'the address to listen on; any but loopback needs a token (default: 127.0.0.1)',
  '--token <text>': 'what every request must present (default: $A7_TOKEN)',
};

/** The flags of `serve`. Given to `watch`, any of them means `--serve`. */
function withServeFlags(command: Command): void {
  for (const [flag, help] of Object.entries(SERVE_FLAGS))
    command.addOption(new Option(flag, help).implies({ serve: true }));
}

const formatOption = (): Option =>
  new Option('--format <format>', 'what to print (default: text)').choices([
    'text',
    'json',
    'markdown',
    'junit',
    'github',
  ]);

command('audit [dir]', 'judge every work unit once', () => import('./commands/audit.js'))
  .option('--layout <name>', 'use only this layout, by its name or its file')
  .option('--now <time>', 'judge as of this time')
  .option('--strict', 'also exit 1 on a deviation or an anomaly')
  .option('--verify', "run the team's checks on each unit's work")
  .option('--record', 'record and route the results, as the monitor does')
  .option('--all', 'list every finding, however many are alike')
  .option('--since <time>', 'only units that reached their state since this time, or this long ago (7d)')
  .option('--agent <name>', "only this agent's units; may be repeated", (name, names?: string[]) => [
    ...(names ?? []),
    name,
  ])
  .addOption(formatOption())
  .option('--html <file>', "also write the dashboard's views as one self-contained file");

command('gate [id...]', 'judge units now, as if claimed, and refuse those at fault', () => import('./commands/gate.js'))
  .option('--base <ref>', 'instead, judge the units claimed since this commit, as for a pull request')
  // Declared for its help: main.ts runs the hook.
  .option('--hook', "instead, judge the stop whose payload is on stdin; takes hook's flags, and always exits 0")
  .option('--strict', 'also refuse any deviation or anomaly, and a unit that nothing verifies')
  .option('--record', 'record the refusal of a unit that is claimed')
  .option('--layout <name>', 'use only this layout, by its name or its file')
  .addOption(formatOption());

command('mcp', 'serve preflight, gate, show and problems to an agent, on stdio', () => import('./commands/mcp.js'), {
  reports: false,
}).option('--verify', "let the gate tool run the team's checks");

command(
  'preflight <id-or-brief>',
  'show how a brief is read, and whether it can be watched',
  () => import('./commands/preflight.js'),
).option('--layout <name>', 'use only this layout, by its name or its file');

command(
  'layouts [name]',
  'list the layouts, or print one as a starting point',
  () => import('./commands/layouts.js'),
).option('--draft', 'print a configuration guessed from the files in the root');

command('history [dir]', 'show what has been recorded', () => import('./commands/history.js')).option(
  '--all',
  'list every finding, however many are alike',
);

command('show <id>', 'show one unit: what was asked, what was seen, and what to do', () => import('./commands/show.js'))
  .option('--now <time>', 'judge as of this time')
  .option('--layout <name>', 'use only this layout, by its name or its file');

command(
  'ack <id>',
  'acknowledge a unit, or the subject of a team finding: it leaves team-status, and a verdict stays',
  () => import('./commands/decide.js'),
).requiredOption('--reason <text>', 'why, for the record');

command('override <id>', "replace a unit's verdict with your own", () => import('./commands/decide.js'))
  .requiredOption('--verdict <verdict>', 'PASS, PASS-with-deviation, PASS-with-anomaly or FAIL-silent-completion')
  .requiredOption('--reason <text>', 'why, for the record');

const watch = command('watch [dir]', 'run the monitor', () => import('./commands/watch.js'), { reports: false })
  .option('--stay-up', 'never exit unless told to: restart after a crash, a hang or a bad start')
  .addOption(new Option('--log <format>', 'default: text on a terminal, json otherwise').choices(['text', 'json']))
  .addOption(new Option('--supervised').hideHelp());
withServeFlags(watch.option('--serve', 'also serve the dashboard, /metrics and /healthz'));

command(
  'status [dir]',
  'say whether the monitor is alive, what it watches and what is due next',
  () => import('./commands/status.js'),
);

withServeFlags(
  command('serve [dir]', 'serve the dashboard, /metrics and /healthz, read-only', () => import('./commands/serve.js'), {
    reports: false,
  }),
);

command('init [dir]', "set the auditor up in a team's folder", () => import('./commands/init.js'))
  .option('--dry-run', 'say what would be written, and write nothing')
  .option('--hooks', "instead, show the hook settings for the agents' CLIs")
  .option('--gate', 'with --hooks: have each stop run the gate, which refuses a false claim')
  .option('--cli <names>', 'with --hooks: only for these, as in claude,codex,gemini')
  .option('--write', "with --hooks: add them to the team's settings files");

command(
  'demo [dir]',
  'audit a sample team of scripted agents, in a new temporary folder or an empty one',
  () => import('./commands/demo.js'),
);

// Declared for its help: main.ts runs the hook without loading any of this.
command(
  'hook [payload]',
  "store one payload from an agent CLI's hook, given on stdin or as the last argument",
  () => import('./hook.js').then(({ hook }) => ({ run: () => hook(process.argv.slice(3)) })),
  { reports: false },
)
  .option('--unit <id>', 'the unit that the agent is working on')
  .option('--agent <name>', 'the agent, if the unit is not known')
  .addHelpText(
    'after',
    '\nA7_UNIT, A7_AGENT, A7_ROOT and A7_HOME serve for the flags. With no root, the team is looked for\nat and above the working folder. It prints nothing, and always exits 0.',
  );

command(
  'doctor [dir]',
  'check the configuration, layout, hooks, Procfile, watches, store and monitor',
  () => import('./commands/doctor.js'),
);

command(
  'check <capability> [dir]',
  'run one capability alone: units, logs, cross-agent or health',
  () => import('./commands/check.js'),
)
  .option('--now <time>', 'check as of this time')
  .option('--all', 'list every finding, however many are alike');

command(
  'trends [dir]',
  "draw the team's last five weeks, and test them for trends",
  () => import('./commands/trends.js'),
)
  .option('--now <time>', 'end at this time')
  .option('--agent <name>', "only this agent's units")
  .option('--wave <name>', "only this wave's units");

command(
  'runs [path...]',
  "count what the agents' launches did and cost, from Claude Code transcripts and Codex rollouts",
  () => import('./commands/runs.js'),
)
  .option('--since <when>', 'how far back, as a duration or a time', '1d')
  .option('--now <time>', 'count as of this time')
  .option('--all', 'list every launch, not only the latest');

command('review [dir]', 'write and print the team review', () => import('./commands/review.js'))
  .option('--since <when>', 'the period: a duration back from now, or the time that it starts', '7d')
  .option('--now <time>', 'review as of this time');

command(
  'export [dir]',
  'print the record as a dataset, one row for each unit',
  () => import('./commands/export.js'),
).addOption(new Option('--format <format>', 'default: jsonl').choices(['jsonl', 'csv']));

command('compare <file>', "compare another auditor's export with the record", () => import('./commands/compare.js'))
  .option('--since <when>', 'only units that ended since this time, or within this duration')
  .option('--threshold <percent>', 'the coverage and agreement that the other auditor must reach', '95')
  .option('--min-units <count>', 'the fewest units that it must have audited', '1');

command('replay [dir]', 'audit past states of the team, from git history', () => import('./commands/replay.js'))
  .option('--since <when>', 'only states since this time, or within this duration')
  .option('--split <commit-or-time>', 'compare the states before this change with those from it on')
  .option('--config <file>', 'show which verdicts this configuration would change')
  .option('--states <count>', 'audit at most this many states', '100');

export const main = (): Promise<void> =>
  runProgram(program, '. Run `a7sus4 doctor` to look for the cause; A7_DEBUG=1 shows where it happened.');

/** The part of `gate --hook` that needs the whole program. */
export const gateStop = async (root: string, options: OpenOptions, stop: Stop): Promise<string | undefined> =>
  (await import('../app/open.js')).open(root, options).gateStop(stop);

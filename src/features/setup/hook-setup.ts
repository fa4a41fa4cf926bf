import fs from 'node:fs';
import os from 'node:os';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { loadConfig } from '../../config/load.js';
import type { Place } from '../../config/places.js';
import { section, type Block } from '../../report/blocks.js';
import { messageOf, Refusal } from '../../util/errors.js';
import { replaceFile, statIfThere } from '../../util/files.js';
import { shellLine } from '../../util/shell-quote.js';
import { formatDuration } from '../../util/time.js';
import { fold, truncate } from '../../util/words.js';
import { isWithin } from '../../workspace/disk.js';
import { AGENT_CLIS, type AgentCli } from './agent-clis.js';
import { gateTimeout } from './gate-timeout.js';
import {
  formatLike,
  IGNORE_FAILURE,
  IGNORE_GATE_FAILURE,
  readCliSettings,
  withHooks,
  type HookCommands,
  type HookSettings,
} from './hook-settings.js';
import { invocationFrom } from '../../workspace/invocation.js';
import { realPath } from '../../workspace/paths.js';

export interface HookOptions {
  write?: boolean;
  dryRun?: boolean;
  /** Have stops run the gate. */
  gate?: boolean;
  /** The CLIs to set up, with commas between them. */
  cli?: string;
}

interface SettingsChange {
  action: 'create' | 'merge' | 'keep';
  apply: () => void;
}

function planChange({ root }: Place, cli: AgentCli, commands: HookCommands): SettingsChange {
  const named = join(root, cli.files[0]);
  const file = realPath(named);
  if (file === realPath(join(os.homedir(), cli.files[0])) || !isWithin(root, file)) {
    throw new Refusal(
      `${named} is your own settings, or a link out of the project, so no file was changed. Run this in the team's folder, or add by hand the settings that \`a7sus4 init --hooks\` prints.`,
    );
  }
  const { text, settings } = readCliSettings(file, cli);
  const merged = withHooks(settings, cli, commands);
  if (isDeepStrictEqual(merged, settings)) return { action: 'keep', apply: () => undefined };
  const mode = statIfThere(file)?.mode;
  const apply = (): void => {
    try {
      replaceFile(file, formatLike(text ?? '', merged), { mode });
    } catch (error) {
      throw new Refusal(`${named} cannot be written (${messageOf(error)}). Fix that, and run this again.`);
    }
  };
  return { action: text === undefined ? 'create' : 'merge', apply };
}

function changeText({ name, files: [file] }: AgentCli, change: SettingsChange | undefined, dryRun: boolean): string {
  if (change?.action === 'create') return `${name}: ${dryRun ? 'would create' : 'created'} ${file}.`;
  if (change?.action === 'merge') return `${name}: ${dryRun ? 'would merge' : 'merged'} the hooks into ${file}.`;
  return `${name}: ${file} has the hooks already.`;
}

function settingsBlock({ hooks = {} }: HookSettings): Block {
  const events = Object.entries(hooks).map(([event, groups]) => `    "${event}": ${JSON.stringify(groups)}`);
  return { preformatted: ['{', '  "hooks": {', ...events.join(',\n').split('\n'), '  }', '}'] };
}

/** The CLIs that the user names. Failing that, all; but a gate, which can hold an agent up, is only for those in use. */
function clisFor({ root }: Place, { cli, gate }: HookOptions): AgentCli[] {
  if (cli === undefined) {
    const used = AGENT_CLIS.filter(({ signs }) => signs.some((name) => fs.existsSync(join(root, name))));
    return gate && used.length > 0 ? used : AGENT_CLIS;
  }
  const ids = cli.split(',').map((name) => fold(name.trim()).replace(/-(?:code|cli)$/, ''));
  const unknown = ids.find((id) => !AGENT_CLIS.some((one) => one.id === id));
  if (unknown !== undefined)
    throw new Refusal(`--cli: "${truncate(unknown, 40)}" is none of ${AGENT_CLIS.map(({ id }) => id).join(', ')}.`);
  return AGENT_CLIS.filter(({ id }) => ids.includes(id));
}

function notesOn(clis: readonly AgentCli[], { gateTimeout: timeout }: HookCommands, { cli }: HookOptions): string[] {
  const others = AGENT_CLIS.filter((one) => cli === undefined && !clis.includes(one)).map(({ name }) => name);
  return [
    timeout === undefined
      ? 'Start each agent with A7_AGENT=<its name>, or A7_UNIT=<the unit>: a stop that names neither is ignored.'
      : 'Start each agent with A7_AGENT=<its name>, or A7_UNIT=<the unit>. With neither, the gate judges what was newly claimed in its folder.',
    ...(timeout === undefined
      ? []
      : [
          `The gate gets ${formatDuration(timeout)}, and then the stop goes through. Run this again when you change \`verify\`.`,
        ]),
    ...(others.length > 0
      ? [`The project shows no sign of ${others.join(' or ')}. To choose the CLIs, use --cli.`]
      : []),
    ...clis.flatMap(({ note }) => note ?? []),
  ];
}

/** Describes each agent CLI's hook settings, as JSON and as text. With `write`, it merges them into the project's. */
export function setUpHooks(place: Place, options: HookOptions): { json: object; blocks: Block[] } {
  const { write = false, dryRun = false, gate = false } = options;
  const chosen = clisFor(place, options);
  const { argv, script, kind } = invocationFrom(place.root);
  // A hook runs in its agent's current folder, so no path in it may be relative.
  const wordsOf = (...subcommand: string[]): string[] => [
    ...argv.map((word) => (word === script ? resolve(place.root, script) : word)),
    ...subcommand,
    ...(place.home === place.root ? [] : ['--home', place.home]),
  ];
  const notify = wordsOf('hook');
  const commands: HookCommands = {
    hook: `${shellLine(notify)} ${IGNORE_FAILURE}`,
    gate: `${shellLine(wordsOf('gate', '--hook'))} ${IGNORE_GATE_FAILURE}`,
    gateTimeout: gate ? gateTimeout(loadConfig(place)) : undefined,
  };
  // Every file is read before any is written, so that a refusal changes nothing.
  const all = chosen.map((cli) => ({
    cli,
    settings: withHooks({}, cli, commands),
    change: write ? planChange(place, cli, commands) : undefined,
  }));
  if (!dryRun) for (const { change } of all) change?.apply();

  const notes = [
    ...notesOn(chosen, commands, options),
    ...(kind === 'npx'
      ? ["This copy of a7sus4 is in npx's cache, which npm may clear. Install it, and run this again."]
      : []),
  ];
  const clis = all.map(({ cli, settings, change }) => ({
    id: cli.id,
    file: cli.files[0],
    settings,
    action: change?.action,
  }));
  const blocks = write
    ? [{ list: all.map(({ cli, change }) => ({ text: changeText(cli, change, dryRun) })) }]
    : [
        ...all.flatMap(({ cli, settings }) => section(`${cli.name}: ${cli.files[0]}`, settingsBlock(settings))),
        // `notify` cannot refuse a stop.
        ...(!gate && chosen.some(({ id }) => id === 'codex')
          ? section('Codex, in place of its hooks: ~/.codex/config.toml', {
              preformatted: [`notify = ${JSON.stringify(notify)}`],
            })
          : []),
        { paragraph: 'Nothing was written. Add --write to merge the JSON settings into this project.' },
      ];
  return {
    json: {
      schemaVersion: 1,
      command: commands.hook,
      gateCommand: gate ? commands.gate : undefined,
      written: write && !dryRun,
      clis,
      codexNotify: notify,
      notes,
    },
    blocks: [...blocks, ...notes.map((paragraph) => ({ paragraph }))],
  };
}

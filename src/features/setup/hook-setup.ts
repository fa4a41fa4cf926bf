import os from 'node:os';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Place } from '../../config/places.js';
import { section, type Block } from '../../report/blocks.js';
import { messageOf, Refusal } from '../../util/errors.js';
import { replaceFile, statIfThere } from '../../util/files.js';
import { shellLine } from '../../util/shell-quote.js';
import { isWithin } from '../../workspace/disk.js';
import { AGENT_CLIS, type AgentCli } from './agent-clis.js';
import { formatLike, IGNORE_FAILURE, readCliSettings, withHooks, type HookSettings } from './hook-settings.js';
import { invocationFrom } from '../../workspace/invocation.js';
import { realPath } from '../../workspace/paths.js';

export interface HookOptions {
  write?: boolean;
  dryRun?: boolean;
}

interface SettingsChange {
  action: 'create' | 'merge' | 'keep';
  apply: () => void;
}

function planChange({ root }: Place, cli: AgentCli, command: string): SettingsChange {
  const named = join(root, cli.files[0]);
  const file = realPath(named);
  if (file === realPath(join(os.homedir(), cli.files[0])) || !isWithin(root, file)) {
    throw new Refusal(
      `${named} is your own settings, or a link out of the project, so no file was changed. Run this in the team's folder, or add by hand the settings that \`a7sus4 init --hooks\` prints.`,
    );
  }
  const { text, settings } = readCliSettings(file, cli);
  const merged = withHooks(settings, cli, command);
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

/** Describes each agent CLI's hook settings, as JSON and as text. With `write`, it merges them into the project's. */
export function setUpHooks(
  place: Place,
  { write = false, dryRun = false }: HookOptions,
): { json: object; blocks: Block[] } {
  const { argv, script, kind } = invocationFrom(place.root);
  // A hook runs in its agent's current folder, so no path in it may be relative.
  const notify = [
    ...argv.map((word) => (word === script ? resolve(place.root, script) : word)),
    'hook',
    ...(place.home === place.root ? [] : ['--home', place.home]),
  ];
  const command = `${shellLine(notify)} ${IGNORE_FAILURE}`;
  // Every file is read before any is written, so that a refusal changes nothing.
  const all = AGENT_CLIS.map((cli) => ({
    cli,
    settings: withHooks({}, cli, command),
    change: write ? planChange(place, cli, command) : undefined,
  }));
  if (!dryRun) for (const { change } of all) change?.apply();

  const notes = [
    'Start each agent with A7_AGENT=<its name>, or A7_UNIT=<the unit>: a stop that names neither is ignored.',
    ...AGENT_CLIS.flatMap(({ note }) => note ?? []),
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
        ...section('Codex, in place of its hooks: ~/.codex/config.toml', {
          preformatted: [`notify = ${JSON.stringify(notify)}`],
        }),
        { paragraph: 'Nothing was written. Add --write to merge the three JSON settings into this project.' },
      ];
  return {
    json: { schemaVersion: 1, command, written: write && !dryRun, clis, codexNotify: notify, notes },
    blocks: [...blocks, ...notes.map((paragraph) => ({ paragraph }))],
  };
}

import fs from 'node:fs';
import os from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { print, printJson } from '../../cli/output.js';
import type { Place } from '../../config/places.js';
import { replaceFile } from '../../util/files.js';
import { messageOf, Refusal } from '../../util/errors.js';
import { section, type Block } from '../../report/blocks.js';
import { AGENT_CLIS, type AgentCli } from './agent-clis.js';
import { formatLike, readCliSettings, IGNORE_FAILURE, withHooks, type HookSettings } from './hook-settings.js';
import { shellLine } from '../../util/shell-quote.js';
import { invocationFrom, isWithin } from './invocation.js';

export interface HookOptions {
  write?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

interface FileChange {
  action: 'create' | 'merge' | 'keep';
  apply: () => void;
}

const realPath = (path: string): string =>
  fs.existsSync(path) ? fs.realpathSync(path) : join(realPath(dirname(path)), basename(path));

function plan({ root }: Place, cli: AgentCli, command: string): FileChange {
  const named = join(root, cli.files[0]);
  const file = realPath(named);
  const isDangling = !fs.existsSync(named) && fs.existsSync(dirname(named)) && isLink(named);
  if (file === realPath(join(os.homedir(), cli.files[0])) || !isWithin(root, file) || isDangling) {
    throw new Refusal(
      `${named} is your own settings, or a link out of the project, so no file was changed. Run this in the team's folder, or add by hand the settings that \`a7sus4 init --hooks\` prints.`,
    );
  }
  const { text, settings } = readCliSettings(file, cli);
  const merged = withHooks(settings, cli, command);
  if (isDeepStrictEqual(merged, settings)) return { action: 'keep', apply: () => undefined };
  const mode = fs.statSync(file, { throwIfNoEntry: false })?.mode;
  const apply = (): void => {
    try {
      replaceFile(file, formatLike(text ?? '', merged), { mode });
      if (mode !== undefined) fs.chmodSync(file, mode);
    } catch (error) {
      throw new Refusal(`${named} cannot be written (${messageOf(error)}). Mend that, and run this again.`);
    }
  };
  return { action: text === undefined ? 'create' : 'merge', apply };
}

const isLink = (path: string): boolean =>
  fs.statSync(dirname(path)).isDirectory() && Boolean(fs.lstatSync(path, { throwIfNoEntry: false }));

function changeText({ name, files: [file] }: AgentCli, change: FileChange | undefined, dryRun: boolean): string {
  if (change?.action === 'create') return `${name}: ${dryRun ? 'would create' : 'created'} ${file}.`;
  if (change?.action === 'merge') return `${name}: ${dryRun ? 'would merge' : 'merged'} the hooks into ${file}.`;
  return `${name}: ${file} has the hooks already.`;
}

function settingsBlock({ hooks = {} }: HookSettings): Block {
  const events = Object.entries(hooks).map(([event, groups]) => `    "${event}": ${JSON.stringify(groups)}`);
  return { preformatted: ['{', '  "hooks": {', ...events.join(',\n').split('\n'), '  }', '}'] };
}

/** Prints each agent CLI's hook settings or, with `write`, merges them into the project's. */
export function initHooks(place: Place, { write = false, dryRun = false, json = false }: HookOptions): number {
  const { argv, script, kind } = invocationFrom(place.root);
  // A hook runs wherever its agent has gone, so no path in it may be relative.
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
    change: write ? plan(place, cli, command) : undefined,
  }));
  if (!dryRun) for (const { change } of all) change?.apply();

  const notes = [
    'Start each agent with A7_AGENT=<its name>, or A7_UNIT=<the unit>: a stop that names neither counts for nothing.',
    ...AGENT_CLIS.flatMap(({ note }) => note ?? []),
    ...(kind === 'npx'
      ? ["This copy of a7sus4 is in npx's cache, which npm may clear. Install it, and run this again."]
      : []),
  ];
  if (json) {
    const clis = all.map(({ cli, settings, change }) => ({
      id: cli.id,
      file: cli.files[0],
      settings,
      action: change?.action,
    }));
    printJson({ schemaVersion: 1, command, written: write && !dryRun, clis, codexNotify: notify, notes });
    return 0;
  }

  const blocks = write
    ? [{ list: all.map(({ cli, change }) => ({ text: changeText(cli, change, dryRun) })) }]
    : [
        ...all.flatMap(({ cli, settings }) => section(`${cli.name}: ${cli.files[0]}`, settingsBlock(settings))),
        ...section('Codex, in place of its hooks: ~/.codex/config.toml', {
          preformatted: [`notify = ${JSON.stringify(notify)}`],
        }),
        { paragraph: 'Nothing was written. Add --write to merge the three JSON settings into this project.' },
      ];
  print([...blocks, ...notes.map((paragraph) => ({ paragraph }))]);
  return 0;
}

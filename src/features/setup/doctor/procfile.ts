import { join, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import type { Place } from '../../../config/places.js';
import { readIfThere } from '../../../util/files.js';
import { listSome } from '../../../util/words.js';
import { parseCommand, type CommandLine } from '../command-line.js';
import { readProcfile } from '../procfile-parser.js';
import { homeFlag, isThroughNpx, whyNotRunnable, type Environment } from './runnable.js';
import { fault, ok, present, warning, type Diagnosis } from './diagnosis.js';

/** Overmind's files override what it inherits, and the later file wins. */
function overmindSettings(root: string, env: Environment): Environment {
  const files = [env.HOME && join(env.HOME, '.overmind.env'), join(root, '.overmind.env'), join(root, '.env')];
  return files.reduce((all, file) => ({ ...all, ...parseEnv((file && readIfThere(file)) ?? '') }), env);
}

function checkEntry(name: string, call: CommandLine, { root, home }: Place, env: Environment): Diagnosis[] {
  const listed = (setting: string): string[] => (env[`OVERMIND_${setting}`] ?? '').split(',').map((one) => one.trim());
  const has = (setting: string): boolean => listed(setting).includes(name);
  const restarts = has('AUTO_RESTART') || listed('AUTO_RESTART').includes('all');
  const [prefix, why, itsHome] = [`The entry "${name}"`, whyNotRunnable(call, root, env), homeFlag(call, root)];
  return present(
    why !== undefined && fault(`${prefix} cannot run: ${why}. That stops the whole team.`, 'Correct its command.'),
    !call.args.includes('--stay-up') &&
      warning(
        restarts && !has('CAN_DIE')
          ? `${prefix} has no --stay-up: Overmind restarts it with no backoff, and never when it hangs.`
          : has('CAN_DIE')
            ? `${prefix} has no --stay-up: if it dies under Overmind, the team goes on unwatched.`
            : `${prefix} has no --stay-up: if it exits, the runner stops the whole team.`,
        'Add --stay-up.',
      ),
    !call.before.includes('exec') &&
      warning(`${prefix} has no exec, so nf's stop signal may reach only its shell.`, 'Put exec before the program.'),
    isThroughNpx(call) &&
      warning(`${prefix} runs through npx, which may not pass stop signals on.`, 'Name the program itself.'),
    itsHome !== undefined &&
      itsHome !== home &&
      warning(`${prefix} keeps its record under ${itsHome}, which was not checked.`, 'Give doctor the same --home.'),
    restarts &&
      has('CAN_DIE') &&
      fault(`OVERMIND_CAN_DIE cancels OVERMIND_AUTO_RESTART for "${name}".`, 'Name it in only one of them.'),
    (has('IGNORED_PROCESSES') || (Boolean(env.OVERMIND_PROCESSES) && !has('PROCESSES'))) &&
      warning(
        `Overmind is set not to start "${name}".`,
        'See OVERMIND_PROCESSES and OVERMIND_IGNORED_PROCESSES in .overmind.env and .env.',
      ),
    Number(env.OVERMIND_TIMEOUT || Infinity) < 2 &&
      warning('OVERMIND_TIMEOUT is under the 2 s that the monitor may take to stop.', 'Raise it, or remove it.'),
  );
}

export function checkProcfile(place: Place, inherited: Environment): Diagnosis[] {
  const env = overmindSettings(place.root, inherited);
  const name = env.OVERMIND_PROCFILE || 'Procfile';
  const text = readIfThere(resolve(place.root, name));
  if (text === undefined) return [ok(`There is no ${name}. One is needed only for Overmind or foreman.`)];
  const { entries, problems } = readProcfile(text, name);
  const monitors = entries.flatMap(({ name: entry, command }) => {
    const call = parseCommand(command, 'watch');
    return call ? [{ entry, call }] : [];
  });
  const found = [
    ...problems.map(({ message, fix }) => fault(message, fix)),
    ...present(
      monitors.length === 0 &&
        warning(`No entry in ${name} runs \`a7sus4 watch\`.`, 'Run `a7sus4 init`, which adds one.'),
      text.includes('\r\n') &&
        warning(`${name} has CRLF line endings, with which nf cannot read an empty line.`, 'Save it with LF endings.'),
    ),
    ...monitors.flatMap(({ entry, call }) => checkEntry(entry, call, place, env)),
  ];
  const names = listSome(monitors.map(({ entry }) => `"${entry}"`));
  return found.length > 0 ? found : [ok(`The entry ${names} runs the monitor, under Overmind or foreman.`)];
}

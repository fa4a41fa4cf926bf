import fs from 'node:fs';
import { join } from 'node:path';
import { statePath, type Place } from '../../../config/places.js';
import type { Config } from '../../../config/schema.js';
import { messageOf } from '../../../util/errors.js';
import type { Receipt } from '../../../model/receipt.js';
import { formatTime } from '../../../util/time.js';
import { count, listSome } from '../../../util/words.js';
import { Receipts } from '../../../evidence/hooks/receipts.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { AGENT_CLIS, HOOK_TIMEOUT, timeoutFor, type AgentCli } from '../agent-clis.js';
import { gateNeeds } from '../gate-timeout.js';
import { ownHooks, readCliSettings, type OwnHook } from '../hook-settings.js';
import { statIfAllowed } from '../../../workspace/paths.js';
import { homeFlag, isThroughNpx, programWords, whyNotRunnable, type Environment } from './runnable.js';
import { fault, ok, present, warning, type Diagnosis } from './diagnosis.js';

const RUN_INIT = 'Run `a7sus4 init --hooks --write`';
const SET_NAMES = 'Start each agent with A7_AGENT=<its name in the briefs>, or A7_UNIT=<the id of its unit>.';

const RUN_INIT_GATE = 'Run `a7sus4 init --hooks --gate --write`';
const HIDES_OUTPUT = /(?:^|\s)[1&]?>(?!&2)|>&2/;

/** What keeps a gate from refusing. `config` is left out if it cannot be read. */
function checkGates(cli: AgentCli, own: (OwnHook & { file: string; event: string })[], config?: Config): Diagnosis[] {
  const gates = own.filter(({ isGate }) => isGate);
  const needed = config ? timeoutFor(cli, gateNeeds(config)) : 0;
  return gates.flatMap((gate) => {
    const { file, event, call, hook, group } = gate;
    const timeout = typeof hook.timeout === 'number' ? hook.timeout : cli.defaultTimeout;
    const twin = own.find(
      (other) => other !== gate && other.event === event && other.group.matcher === group.matcher && !other.isGate,
    );
    return present(
      HIDES_OUTPUT.test(call.args.join(' ')) &&
        fault(
          `The gate in ${file} has its output redirected, so it cannot refuse.`,
          'End it with `2>/dev/null || true`.',
        ),
      !cli.stops.includes(event) &&
        warning(`The gate in ${file} is on ${event}, where it cannot refuse.`, 'Run `a7sus4 hook` there.'),
      timeout < needed &&
        warning(
          `The gate in ${file} has a timeout of ${timeout} ${cli.unit}, and may need ${needed}. After it, the stop goes through unchecked.`,
          `${RUN_INIT_GATE}.`,
        ),
      twin &&
        warning(`${twin.file} runs \`hook\` on ${event}, where the gate stores the receipt.`, 'Remove that hook.'),
    );
  });
}

function checkCli(cli: AgentCli, { root, home }: Place, env: Environment, config?: Config): Diagnosis[] {
  const found: Diagnosis[] = [];
  const all = cli.files.flatMap((file) => {
    try {
      return [{ file, ...readCliSettings(join(root, file), cli) }];
    } catch (error) {
      const [cause = ''] = messageOf(error).split('. Correct it');
      found.push(warning(`${cause}, so its hooks are unknown.`, `Correct it if ${cli.name} cannot read it either.`));
      return [];
    }
  });
  const events = Object.keys(cli.events);
  const own = all.flatMap(({ file, settings }) =>
    events.flatMap((event) => ownHooks(settings, event).map((one) => ({ ...one, file, event }))),
  );
  if (own.length === 0) return found;

  for (const { file, call, hook } of own) {
    const [prefix, why] = [`The hook in ${file}`, whyNotRunnable(call, root, env)];
    const itsHome = homeFlag(call, root) ?? (call.args.includes('--home') ? home : root);
    const isRelative = programWords(call).some((word) => /^[\w.][^$]*\//.test(word));
    found.push(
      ...present(
        why !== undefined && fault(`${prefix} cannot run: ${why}.`, `${RUN_INIT}, or correct the command.`),
        isRelative && warning(`${prefix} has a relative path, which fails from a subfolder.`, 'Make it absolute.'),
        isThroughNpx(call) &&
          warning(`${prefix} runs through npx, which slows every turn.`, 'Name the program itself.'),
        itsHome !== home &&
          warning(
            `${prefix} stores receipts under ${itsHome}, not ${home}.`,
            'Give it and the monitor the same --home.',
          ),
        typeof hook.timeout === 'number' &&
          hook.timeout < timeoutFor(cli, HOOK_TIMEOUT) / 100 &&
          fault(
            `${prefix} has a timeout of ${hook.timeout} ${cli.unit}, too short for it to start.`,
            `Set it to ${timeoutFor(cli, HOOK_TIMEOUT)}.`,
          ),
      ),
    );
  }
  const missing = events.filter((event) => !own.some((one) => one.event === event));
  const disabling = all.find(({ settings }) => settings.disableAllHooks === true);
  found.push(
    ...checkGates(cli, own, config),
    ...present(
      missing.length > 0 && warning(`${cli.name} has no hook on ${listSome(missing, 9)}.`, `${RUN_INIT}.`),
      disabling && warning(`${disabling.file} sets disableAllHooks.`, 'Remove that for the hooks to run.'),
    ),
  );
  const distinct = [...new Map(found.map((one) => [one.message, one])).values()];
  const runs = own.some(({ isGate }) => isGate) ? 'the hook and the gate' : 'the hook';
  const isSet = [`${cli.name} is set to run ${runs}, and its command is there.`, cli.note].filter(Boolean).join(' ');
  return distinct.length > 0 ? distinct : [ok(isSet)];
}

function checkReceipts(receipts: Receipt[], workspace: Workspace | undefined): Diagnosis[] {
  const last = receipts.reduce((latest, { at }) => Math.max(latest, at), 0);
  const named = receipts.filter(({ unit, agent }) => (unit ?? agent) !== undefined);
  const arrived = `${count(receipts.length, 'receipt')} kept, the last from ${formatTime(last)}`;
  if (named.length === 0) return [warning(`${arrived}, but none names a unit or an agent.`, SET_NAMES)];
  const unmatched = named.filter(({ unit, agent = '' }) =>
    unit === undefined ? workspace?.units.ofAgent(agent).length === 0 : workspace?.units.keysWithId(unit).length === 0,
  );
  const names = listSome([...new Set(unmatched.map(({ unit, agent }) => unit ?? agent ?? ''))]);
  // Some unmatched receipts are normal: a manager has no units, and old units get deleted.
  if (unmatched.length === named.length) return [warning(`${arrived}, but no unit matches ${names}.`, SET_NAMES)];
  return [ok(workspace ? `${arrived}; ${named.length - unmatched.length} can be tied to units.` : `${arrived}.`)];
}

export function checkHooks(place: Place, workspace: Workspace | undefined, env: Environment): Diagnosis[] {
  const configured = AGENT_CLIS.flatMap((cli) => checkCli(cli, place, env, workspace?.config));
  const folder = statePath(place, 'receipts');
  if (fs.existsSync(folder) && !statIfAllowed(folder, fs.constants.W_OK)?.isDirectory())
    return [
      ...configured,
      fault(`Receipts cannot be written to ${folder}.`, 'Make it a folder that agents can write.'),
    ];
  const receipts = new Receipts(folder).refresh();
  if (receipts.length > 0) return [...configured, ...checkReceipts(receipts, workspace)];
  if (configured.length === 0)
    return [ok('None is set in this project. They are optional: `a7sus4 init --hooks` shows the settings.')];
  return [
    ...configured,
    ...present(
      configured.some(({ level }) => level === 'ok') &&
        warning(
          'No receipt has arrived.',
          'Restart the agent, trust the folder and the hook if it asks, and let it finish a turn in this folder.',
        ),
    ),
  ];
}

import { findHome, linkedWorktree } from '../evidence/hooks/home.js';
import { PayloadParser, readStdin, type Payload } from '../evidence/hooks/input.js';
import { nameIn, receiptFieldsOf } from '../evidence/hooks/payload.js';
import { fileReceipt } from '../evidence/hooks/receipt-files.js';
import type { Receipt } from '../model/receipt.js';

/** The value of a flag, else of its variable. Unknown flags are passed over: a hook has nobody to complain to. */
function setting(args: string[], name: 'unit' | 'agent' | 'root' | 'home'): string | undefined {
  const at = args.findLastIndex((arg) => arg === `--${name}` || arg.startsWith(`--${name}=`));
  const given = args[at] === `--${name}` ? args[at + 1] : args[at]?.slice(`--${name}=`.length);
  // `--unit $UNSET` leaves the next flag, or the payload, where the value should be.
  return [given, process.env[`A7_${name.toUpperCase()}`]].find((value) => value && !/^(--|\s*\{)/.test(value));
}

export interface Received {
  receipt: Receipt;
  payload: Payload;
  root: string;
  home: string;
}

/** Files the payload's receipt. Nothing, for an event that does not matter or that fired in no team's folder. */
export async function receive(args: string[], isGate = false): Promise<Received | undefined> {
  // When the process began, which is nearer to the event, and keeps the order of two hooks that overlap.
  const at = Math.round(Date.now() - process.uptime() * 1000);
  const inline = args.findLast((arg) => /^\s*\{/.test(arg));
  const payload = inline === undefined ? await readStdin() : new PayloadParser().feed(inline).payload;
  const gist = payload && receiptFieldsOf(payload);
  if (!gist) return undefined;
  const [unit, agent] = [nameIn(setting(args, 'unit')), nameIn(setting(args, 'agent'))];
  const folders = [payload.cwd, '.'].filter((folder) => typeof folder === 'string');
  const hints = { root: setting(args, 'root'), folders, isAddressed: isGate || (unit ?? agent) !== undefined };
  const home = findHome({ ...hints, home: setting(args, 'home') });
  if (home === undefined) return undefined;
  const receipt = { at, ...gist, unit, agent, worktree: linkedWorktree(folders[0] ?? '.') };
  fileReceipt(home, receipt);
  const root =
    isGate && setting(args, 'home') !== undefined ? (findHome(hints) ?? hints.root ?? folders[0] ?? '.') : home;
  return { receipt, payload, root, home };
}

export async function hook(args: string[]): Promise<never> {
  // Any output or other exit code could steer the agent, and a lost hint costs only time.
  process.on('uncaughtException', () => process.exit(0));
  await receive(args).catch(() => undefined);
  process.exit(0);
}

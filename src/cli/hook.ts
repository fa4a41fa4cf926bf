import { findHome, linkedWorktree } from '../evidence/hooks/home.js';
import { PayloadParser, readStdin } from '../evidence/hooks/input.js';
import { nameIn, receiptFieldsOf } from '../evidence/hooks/payload.js';
import { fileReceipt } from '../evidence/hooks/receipt-files.js';

/** The value of a flag, else of its variable. Unknown flags are passed over: a hook has nobody to complain to. */
function setting(args: string[], name: 'unit' | 'agent' | 'root' | 'home'): string | undefined {
  const at = args.findLastIndex((arg) => arg === `--${name}` || arg.startsWith(`--${name}=`));
  const given = args[at] === `--${name}` ? args[at + 1] : args[at]?.slice(`--${name}=`.length);
  // `--unit $UNSET` leaves the next flag, or the payload, where the value should be.
  return [given, process.env[`A7_${name.toUpperCase()}`]].find((value) => value && !/^(--|\s*\{)/.test(value));
}

async function receive(args: string[]): Promise<void> {
  // When the process began, which is nearer to the event, and keeps the order of two hooks that overlap.
  const at = Math.round(Date.now() - process.uptime() * 1000);
  const inline = args.findLast((arg) => /^\s*\{/.test(arg));
  const payload = inline === undefined ? await readStdin() : new PayloadParser().feed(inline).payload;
  const gist = payload && receiptFieldsOf(payload);
  if (!gist) return;
  const [unit, agent] = [nameIn(setting(args, 'unit')), nameIn(setting(args, 'agent'))];
  const folders = [payload.cwd, '.'].filter((folder) => typeof folder === 'string');
  const home = findHome({
    root: setting(args, 'root'),
    home: setting(args, 'home'),
    folders,
    isAddressed: (unit ?? agent) !== undefined,
  });
  if (home !== undefined) fileReceipt(home, { at, ...gist, unit, agent, worktree: linkedWorktree(folders[0] ?? '.') });
}

export async function hook(args: string[]): Promise<never> {
  // Any output or other exit code could steer the agent, and a lost hint costs only time.
  process.on('uncaughtException', () => process.exit(0));
  await receive(args).catch(() => undefined);
  process.exit(0);
}

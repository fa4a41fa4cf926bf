// `gate --hook`, as far as it goes without the rest of the program.
import { counterpartIn } from '../evidence/hooks/home.js';
import { lastMessageIn } from '../evidence/hooks/payload.js';
import { receive, type Received } from './hook.js';

const fs = process.getBuiltinModule('node:fs');

/** When the transcript of the agent that stopped was begun, if the file system tells. */
function beganAt({ payload, receipt }: Received): number | undefined {
  const path = receipt.subagent === undefined ? payload.transcript_path : payload.agent_transcript_path;
  return (typeof path === 'string' && fs.statSync(path, { throwIfNoEntry: false })?.birthtimeMs) || undefined;
}

async function reasonToRefuse(args: string[]): Promise<string | undefined> {
  const received = await receive(args, true);
  if (received?.receipt.kind !== 'stop') return undefined;
  const { receipt, payload, root, home } = received;
  const { isAsLastEmptyStop } = await import('../features/gate/last-stop.js');
  if (isAsLastEmptyStop({ root: fs.realpathSync(root), home }, receipt)) return undefined;
  const { gateStop } = await import('./program.js');
  return gateStop(
    root,
    { home, worktree: receipt.worktree && counterpartIn(receipt.worktree, root) },
    { receipt, message: lastMessageIn(payload), beganAt: beganAt(received), strict: args.includes('--strict') },
  );
}

/** Whatever goes wrong, the stop goes through. */
export async function gateHook(args: string[]): Promise<void> {
  const giveUp = (error: unknown): void => {
    const cause = JSON.stringify(error instanceof Error ? error.message : String(error));
    process.stderr.write(`a7sus4: the gate could not judge this stop, and let it through: ${cause}\n`, () =>
      process.exit(0),
    );
  };
  process.on('uncaughtException', giveUp);
  await reasonToRefuse(args).then((reason) => {
    const answer = reason === undefined ? '' : `${JSON.stringify({ decision: 'block', reason })}\n`;
    process.stdout.write(answer, () => process.exit(0));
  }, giveUp);
}
